import { Anchor, Text } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { useLiveQuery } from "@/api/useLiveQuery";
import { formatCount } from "@/ui/format";
import { Moment } from "@/ui/Moment";
import { ErrorState } from "@/ui/states";
import { Imports } from "./operations";
import { StateBadge } from "./StateBadge";
import classes from "./transfer.module.css";

export function ImportList() {
  const [{ data, error }, refetch] = useLiveQuery({ query: Imports });
  if (!data) return error && <ErrorState error={error} onRetry={refetch} />;
  if (data.imports.length === 0) return null;
  return (
    <ul aria-label="Imports" className={classes.list}>
      {data.imports.map(({ id, fileName, state, createdAt, report }) => (
        <li key={id}>
          <div className={classes.grow}>
            <Anchor
              size="sm"
              fw={600}
              renderRoot={(props) => <Link to="/settings/transfer/$id" params={{ id }} {...props} />}
            >
              {fileName}
            </Anchor>
            <Text size="sm" c="dimmed">
              <Moment at={createdAt} ago />
              {report &&
                !state.startsWith("CHECK") &&
                ` · ${formatCount(report.created)} added · ${formatCount(report.refused)} refused`}
            </Text>
          </div>
          <StateBadge state={state} />
        </li>
      ))}
    </ul>
  );
}
