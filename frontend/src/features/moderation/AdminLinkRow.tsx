import { Badge, Button, Menu, Text, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { useMutation } from "urql";
import { payloadOf } from "@/api/mutate";
import { useViewer } from "@/api/session";
import { SuspendDialog } from "@/features/people/UserDialogs";
import { FormDialog } from "@/ui/FormDialog";
import { shortenForDisplay } from "@/ui/format";
import { Moment } from "@/ui/Moment";
import { notifyError } from "@/ui/notify";
import { RecordMenu, RecordRow } from "@/ui/Records";
import { useApiForm } from "@/ui/useApiForm";
import { BlockDialog } from "./BlockDialog";
import { type AdminLink, LinkBan, LinkUnban } from "./operations";

type Props = { link: AdminLink; badge?: ReactNode; action?: ReactNode; children?: ReactNode };

/** Its addresses are plain text, so that nobody opens a harmful one by a slip of the hand. */
export function AdminLinkRow({ link, badge, action, children }: Props) {
  const viewer = useViewer();
  const [, unban] = useMutation(LinkUnban);
  const [dialog, setDialog] = useState<"ban" | "block" | "suspend" | null>(null);
  const close = () => setDialog(null);
  const { id, creator } = link;
  const name = shortenForDisplay(link.shortUrl);
  const hosts = [
    ...new Set(link.destinations.map((url) => URL.canParse(url) && new URL(url).hostname).filter(Boolean)),
  ];

  const badges = (
    <>
      {badge}
      {link.bannedAt && <Badge color="red">Banned</Badge>}
      {link.isDeleted && <Badge color="gray">In the bin</Badge>}
    </>
  );
  const actions = (
    <>
      {action}
      <Button
        variant="default"
        size="xs"
        onClick={() => (link.bannedAt ? payloadOf(unban({ id })).catch(notifyError) : setDialog("ban"))}
      >
        {link.bannedAt ? "Lift the ban" : "Ban"}
      </Button>
      <RecordMenu name={name}>
        <Menu.Item onClick={() => setDialog("block")}>Block its destination</Menu.Item>
        {creator && !creator.suspendedAt && creator.id !== viewer.id && (
          <Menu.Item onClick={() => setDialog("suspend")}>Suspend its maker</Menu.Item>
        )}
      </RecordMenu>
    </>
  );
  return (
    <RecordRow title={name} badges={badges} actions={actions}>
      {link.destinations.map((url) => (
        <Text key={url} inherit lineClamp={2} title={url}>
          {url}
        </Text>
      ))}
      <div>
        <bdi>{link.workspaceName}</bdi> · {creator?.email ?? "A deleted user"} ·{" "}
        <Moment at={link.createdAt} ago />
      </div>
      {link.banReason && <div>Banned because: {link.banReason}</div>}
      {children}
      {dialog === "ban" && <BanDialog id={id} name={name} onClose={close} />}
      {dialog === "block" && <BlockDialog hosts={hosts.join("\n")} onClose={close} />}
      {dialog === "suspend" && creator && <SuspendDialog user={creator} onClose={close} />}
    </RecordRow>
  );
}

function BanDialog({ id, name, onClose }: { id: string; name: string; onClose: () => void }) {
  const [, ban] = useMutation(LinkBan);
  const form = useApiForm({
    initialValues: { reason: "" },
    send: ({ reason }) => ban({ id, reason }),
    onSuccess: onClose,
  });
  return (
    <FormDialog title={`Ban ${name}?`} action="Ban the link" isDestructive form={form} onClose={onClose}>
      <Text size="sm">It stops redirecting at once, and only an admin can bring it back.</Text>
      <TextInput
        label="Reason (optional)"
        description="Its workspace's owners will see this."
        data-autofocus
        {...form.field("reason")}
      />
    </FormDialog>
  );
}
