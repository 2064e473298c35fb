import { Anchor, Badge, Button, Paper, Text } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { ShieldCheck } from "lucide-react";
import { useMutation } from "urql";
import { payloadOf } from "@/api/mutate";
import { useFreshQuery } from "@/api/useFreshQuery";
import { Moment } from "@/ui/Moment";
import { notifyError } from "@/ui/notify";
import { Page } from "@/ui/Page";
import { PagedRecords } from "@/ui/PagedRecords";
import { useRecordsSearch } from "@/ui/recordsSearch";
import { EmptyState } from "@/ui/states";
import { AdminLinkRow } from "./AdminLinkRow";
import { AbuseReportDismiss, Queue, REASONS } from "./operations";

export function QueuePage() {
  const [{ after }] = useRecordsSearch();
  const reports = useFreshQuery({ query: Queue, variables: { after } });
  const [, dismiss] = useMutation(AbuseReportDismiss);
  const description = (
    <>
      Anyone can send one through{" "}
      <Anchor component={Link} to="/report" inherit underline="always">
        the public form
      </Anchor>
      .
    </>
  );
  const empty = (
    <EmptyState icon={ShieldCheck} title="Nothing to review">
      Reported links wait here, and keep working until you ban them.
    </EmptyState>
  );

  return (
    <Page title="Abuse reports" description={description}>
      <PagedRecords label="Reports" page={reports.data?.page} loading={reports} empty={empty}>
        {({ id, link, reason, details, createdAt }) => (
          <AdminLinkRow
            key={id}
            link={link}
            badge={<Badge color="yellow">{REASONS[reason]}</Badge>}
            action={
              <Button
                variant="default"
                size="xs"
                onClick={() => payloadOf(dismiss({ id })).catch(notifyError)}
              >
                Dismiss
              </Button>
            }
          >
            <Paper radius="md" bg="var(--app-hover)" px="sm" py={6} mt={4}>
              Reported <Moment at={createdAt} ago />
              {details && (
                <>
                  :{" "}
                  <Text component="bdi" inherit c="var(--mantine-color-text)">
                    {details}
                  </Text>
                </>
              )}
            </Paper>
          </AdminLinkRow>
        )}
      </PagedRecords>
    </Page>
  );
}
