import { Button } from "@mantine/core";
import { useMutation } from "urql";
import { payloadOf } from "@/api/mutate";
import { useFreshQuery } from "@/api/useFreshQuery";
import { Moment } from "@/ui/Moment";
import { notifyError } from "@/ui/notify";
import { Section } from "@/ui/Page";
import { RecordRow, Records } from "@/ui/Records";
import { InvitationRevoke, Invitations } from "./operations";
import { ROLES } from "./roles";

export function InvitationsSection() {
  const loaded = useFreshQuery({ query: Invitations });
  const [, revoke] = useMutation(InvitationRevoke);

  if (!loaded.error && !loaded.data?.invitations.length) return null;
  return (
    <Section title="Invited" description="For a new link, invite the same address again.">
      <Records label="Invitations" items={loaded.data?.invitations} loading={loaded}>
        {({ id, email, role, expiresAt }) => (
          <RecordRow
            key={id}
            title={email}
            actions={
              <Button
                variant="default"
                size="xs"
                aria-label={`Withdraw the invitation of ${email}`}
                onClick={() => payloadOf(revoke({ id })).catch(notifyError)}
              >
                Withdraw
              </Button>
            }
          >
            <div>
              {ROLES[role].label} · Expires <Moment at={expiresAt} />
            </div>
          </RecordRow>
        )}
      </Records>
    </Section>
  );
}
