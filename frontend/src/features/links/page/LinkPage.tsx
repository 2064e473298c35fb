import { Alert, Anchor, Button, Group, Stack, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { getRouteApi, Link, Outlet, useNavigate } from "@tanstack/react-router";
import { Copy, CornerDownRight, Pencil } from "lucide-react";
import { useLiveQuery } from "@/api/useLiveQuery";
import { shortenForDisplay } from "@/ui/format";
import { Moment } from "@/ui/Moment";
import { useShortcuts } from "@/ui/shortcuts";
import { Tabs } from "@/ui/Tabs";
import { LinkMenu } from "../actions/LinkMenu";
import { type Changes, useChanges } from "../actions/useChanges";
import { copyLink } from "../copyLink";
import { type FullLink, LinkById, touchesLinks } from "../operations";
import { useMayEdit } from "../permissions";
import { ShortUrl } from "../ShortUrl";
import { SiteMark } from "../SiteMark";
import { StatusBadge } from "../StatusBadge";
import { TagList } from "../TagList";
import { Traits } from "../Traits";
import { WithLink } from "../WithLink";
import classes from "./LinkPage.module.css";
import { LinkContext } from "./useLink";

const route = getRouteApi("/shell/links/$id");
const TABS = [
  ["/links/$id", "Report"],
  ["/links/$id/qr", "QR code"],
  ["/links/$id/routes", "Routing"],
  ["/links/$id/history", "History"],
  ["/links/$id/details", "Details"],
] as const;

export function LinkPage() {
  const { id } = route.useParams();
  return <Loaded key={id} id={id} />;
}

function Loaded({ id }: { id: string }) {
  const query = useLiveQuery({ query: LinkById, variables: { id }, context: touchesLinks });
  const [changes, dialog] = useChanges();
  return (
    <>
      <WithLink query={query}>
        {(link) => (
          <Stack>
            <Header link={link} changes={changes} />
            <Notice link={link} changes={changes} />
            <Tabs label="This link">
              {TABS.map(([to, label]) => (
                <Link
                  key={to}
                  to={to}
                  params={{ id }}
                  resetScroll={false}
                  activeOptions={{ exact: true, includeSearch: false }}
                >
                  {label}
                </Link>
              ))}
            </Tabs>
            <LinkContext value={link}>
              <Outlet />
            </LinkContext>
          </Stack>
        )}
      </WithLink>
      {dialog}
    </>
  );
}

type Props = { link: FullLink; changes: Changes };

function Header({ link, changes }: Props) {
  useDocumentTitle(`/${link.slug} · Waypost`);
  const navigate = useNavigate();
  const mayEdit = useMayEdit() && link.status !== "DELETED";
  const editor = { to: "/links/$id/edit", params: { id: link.id } } as const;
  useShortcuts({ y: () => copyLink(link), e: mayEdit && (() => navigate(editor)) });

  return (
    <div className={classes.header}>
      <SiteMark url={link.destination} size={48} />
      <div className={classes.names}>
        <Title order={1}>
          <ShortUrl link={link} />
        </Title>
        {link.title && (
          <div className="truncate" title={link.title}>
            {link.title}
          </div>
        )}
        <Group gap={6} wrap="nowrap" c="dimmed">
          <CornerDownRight size={14} />
          <Anchor
            href={link.destination}
            target="_blank"
            rel="noreferrer"
            inherit
            c="inherit"
            truncate
            title={link.destination}
          >
            {shortenForDisplay(link.destination)}
          </Anchor>
        </Group>
        <Group gap={6} mt={6}>
          <StatusBadge link={link} />
          <Traits link={link} />
          <TagList tags={link.tags} limit={8} />
        </Group>
      </div>
      <div className={classes.actions}>
        <Button leftSection={<Copy size={16} />} aria-keyshortcuts="y" onClick={() => copyLink(link)}>
          Copy
        </Button>
        {mayEdit && (
          <Button
            variant="default"
            leftSection={<Pencil size={16} />}
            aria-keyshortcuts="e"
            renderRoot={(props) => <Link {...editor} {...props} />}
          >
            Edit
          </Button>
        )}
        <LinkMenu
          link={link}
          changes={changes}
          variant="default"
          onErased={() => navigate({ to: "/", search: { view: "bin" }, replace: true })}
        />
      </div>
    </div>
  );
}

/** Why the link is not simply working, and the way out where there is one. */
function Notice({ link, changes }: Props) {
  const mayEdit = useMayEdit();
  const ids = [link.id];
  const after = link.fallbackUrl
    ? `Visitors go to ${shortenForDisplay(link.fallbackUrl)}.`
    : "Visitors are told that it is gone.";
  const notices = [
    {
      when: link.status === "DELETED",
      color: "yellow",
      text: "This link is in the bin. Visitors are told that it is gone.",
      action: "Restore",
      run: changes.restore,
    },
    { when: link.status === "BANNED", color: "red", text: "An admin of this server has banned this link." },
    {
      when: link.status === "PAUSED",
      color: "yellow",
      text: "This link is paused. Visitors are turned away.",
      action: "Resume",
      run: changes.resume,
    },
    {
      when: link.status === "EXPIRED",
      color: "yellow",
      text: (
        <>
          This link expired on <Moment at={link.expiresAt ?? ""} />. {after}
        </>
      ),
    },
    {
      when: link.status === "USED_UP",
      color: "yellow",
      text: `This link has reached its click limit. ${after}`,
    },
    {
      when: link.status === "SCHEDULED",
      color: "yellow",
      text: (
        <>
          This link starts on <Moment at={link.startsAt ?? ""} />. Until then, it is not found.
        </>
      ),
    },
    {
      when: link.brokenAt !== null,
      color: "red",
      text: `Its destination seems broken. ${link.health?.finding ?? ""}`,
    },
    {
      when: link.archived,
      color: "gray",
      text: "This link is archived. It still works.",
      action: "Unarchive",
      run: changes.unarchive,
    },
  ];
  const notice = notices.find(({ when }) => when);
  if (!notice) return null;
  return (
    <Alert role="status" color={notice.color} py="xs">
      <Group justify="space-between" wrap="nowrap" style={{ overflowWrap: "anywhere" }}>
        <span>{notice.text}</span>
        {mayEdit && notice.run && (
          <Button variant="default" size="compact-sm" flex="none" onClick={() => notice.run(ids)}>
            {notice.action}
          </Button>
        )}
      </Group>
    </Alert>
  );
}
