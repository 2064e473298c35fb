import type { ReactNode } from "react";
import type { Dimension, Report } from "../operations";
import { isOneLink, type Source } from "../source";
import { useView } from "../view/useView";
import { valuesOf } from "../view/view";
import { BreakdownPanel } from "./BreakdownPanel";
import { PlacesPanel } from "./PlacesPanel";
import { RoutesPanel } from "./RoutesPanel";
import { WeekPanel } from "./WeekPanel";

type Props = { report: Report; source: Source; onOpen: (dimension: Dimension) => void; children: ReactNode };

const UTM = ["UTM_CAMPAIGN", "UTM_SOURCE", "UTM_MEDIUM"] as const;

/** Everything under the chart. `children` is the live feed, which comes last. */
export function Panels({ report, source, onOpen, children }: Props) {
  const { view, isNarrowed } = useView();
  const common = { report, onOpen };
  const showsBots = view.metric === "botClicks";
  const bots = showsBots && (
    <>
      <BreakdownPanel {...common} title="Bots" dimensions={["BOT"]} hint="Choose one to see where it went" />
      <BreakdownPanel {...common} title="Why they are not people" dimensions={["BOT_REASON"]} />
    </>
  );

  // Until a bot is chosen, the other breakdowns would be of people.
  if (showsBots ? !report.isAboutBots : report.clicks === 0 && !isNarrowed) {
    return (
      <>
        {bots}
        {children && <div data-wide>{children}</div>}
      </>
    );
  }

  const links = valuesOf(view.filters, "LINK");
  return (
    <>
      {bots}
      {isOneLink(source) ? (
        <>
          <BreakdownPanel {...common} title="Sources" dimensions={["REFERRER", "CHANNEL"]} />
          <BreakdownPanel {...common} title="Campaigns" dimensions={UTM} />
        </>
      ) : (
        <>
          <BreakdownPanel {...common} title="Links" dimensions={["LINK"]} />
          <BreakdownPanel {...common} title="Sources" dimensions={["REFERRER", ...UTM, "CHANNEL"]} />
        </>
      )}
      <PlacesPanel {...common} isShared={Boolean(source.secret)} />
      <BreakdownPanel {...common} title="Devices" dimensions={["BROWSER", "OS", "DEVICE", "LANGUAGE"]} />
      <WeekPanel report={report} />
      <RoutesPanel
        {...common}
        linkId={source.linkId ?? (links.length === 1 ? links[0] : undefined)}
        isShared={Boolean(source.secret)}
      />
      {children}
    </>
  );
}
