import { Skeleton } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { useShortcuts } from "@/ui/shortcuts";
import { ErrorState } from "@/ui/states";
import { Overview } from "./chart/Overview";
import classes from "./Dashboard.module.css";
import { DIMENSION_NAMES } from "./dimensions";
import { LivePanel } from "./live/LivePanel";
import { Pulse } from "./live/Pulse";
import { useLive } from "./live/useLive";
import type { Dimension } from "./operations";
import { Panels } from "./panels/Panels";
import { RowsDialog } from "./panels/RowsDialog";
import { NotShared } from "./sharing/NotShared";
import { isOneLink, type Source } from "./source";
import { ExportMenu } from "./toolbar/ExportMenu";
import { Filters } from "./toolbar/Filters";
import { RangePicker } from "./toolbar/RangePicker";
import { useReport } from "./useReport";
import { useView } from "./view/useView";

type Props = { source: Source; timeZone: string; actions?: ReactNode };

/** The whole report, for a workspace, a tag, a link or a shared link. */
export function Dashboard({ source, timeZone, actions }: Props) {
  const { view, show, clear, isNarrowed } = useView();
  const { shown, range, chosen, today, ...state } = useReport(source, view, timeZone);
  const live = useLive(source, state.onNewClicks);
  const [listed, setListed] = useState<Dimension | null>(null);
  useShortcuts({
    Escape: isNarrowed && clear,
    b: () => show(view.metric === "botClicks" ? "clicks" : "botClicks"),
  });
  if (state.isRevoked) return <NotShared />;

  const dimensions = DIMENSION_NAMES.filter((dimension) => dimension !== "LINK" || !isOneLink(source));
  const credit = shown?.report.attribution;
  const input = { linkId: source.linkId, tag: source.tag, ...range, filters: view.filters };
  return (
    <div className={classes.dashboard}>
      <div className={classes.toolbar} data-loading={state.isLoading || undefined}>
        <Filters dimensions={dimensions} links={shown?.report.LINK ?? []} onOpen={setListed}>
          <Pulse live={live} />
        </Filters>
        <div className={classes.tools}>
          <RangePicker chosen={chosen} today={today} />
          {!source.secret && <ExportMenu input={input} dimensions={dimensions} />}
          {actions}
        </div>
      </div>
      {state.error && <ErrorState error={state.error} onRetry={state.reload} />}
      {!state.error && !shown && <Placeholder />}
      {!state.error && shown && (
        <div className={classes.grid} aria-busy={state.isLoading}>
          <Overview {...shown} source={source} today={today} />
          <Panels report={shown.report} source={source} onOpen={setListed}>
            {!source.secret && <LivePanel live={live} isOneLink={isOneLink(source)} />}
          </Panels>
          {credit && (
            <a data-wide className={classes.credit} href={credit.url} target="_blank" rel="noreferrer">
              {credit.text}
            </a>
          )}
        </div>
      )}
      {listed && (
        <RowsDialog dimension={listed} input={input} secret={source.secret} onClose={() => setListed(null)} />
      )}
    </div>
  );
}

function Placeholder() {
  return (
    <div role="status" aria-label="Loading" className={classes.grid}>
      <Skeleton height={490} radius="lg" />
      <Skeleton height={376} radius="lg" />
      <Skeleton height={376} radius="lg" />
    </div>
  );
}
