import { Badge, Button } from "@mantine/core";
import { useMutation } from "urql";
import { payloadOf } from "@/api/mutate";
import { useFreshQuery } from "@/api/useFreshQuery";
import { Moment } from "@/ui/Moment";
import { notifyError } from "@/ui/notify";
import { Section } from "@/ui/Page";
import { RecordRow, Records } from "@/ui/Records";
import { SessionRevoke, SessionRevokeOthers, Sessions } from "./operations";

export function SessionsSection() {
  const loaded = useFreshQuery({ query: Sessions });
  const sessions = loaded.data?.sessions;
  const [, revoke] = useMutation(SessionRevoke);
  const [, revokeOthers] = useMutation(SessionRevokeOthers);
  const endOthers = (
    <Button variant="default" onClick={() => payloadOf(revokeOthers({})).catch(notifyError)}>
      End all others
    </Button>
  );

  return (
    <Section
      title="Sessions"
      description="Where you are signed in."
      actions={sessions && sessions.length > 1 && endOthers}
    >
      <Records label="Sessions" items={sessions} loading={loaded}>
        {({ id, isCurrent, browser, os, address, createdAt, lastSeenAt }) => (
          <RecordRow
            key={id}
            title={[browser || "Unknown browser", os].filter(Boolean).join(" on ")}
            badges={isCurrent && <Badge>This one</Badge>}
            actions={
              !isCurrent && (
                <Button
                  variant="default"
                  size="xs"
                  onClick={() => payloadOf(revoke({ id })).catch(notifyError)}
                >
                  End session
                </Button>
              )
            }
          >
            <div>
              {address} · Signed in <Moment at={createdAt} ago /> · Last seen <Moment at={lastSeenAt} ago />
            </div>
          </RecordRow>
        )}
      </Records>
    </Section>
  );
}
