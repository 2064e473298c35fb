import { Bot } from "lucide-react";
import { useState } from "react";
import { countOf } from "@/ui/format";
import { formatAgo } from "@/ui/time";
import { nameOf, UNKNOWN } from "../dimensions";
import { Mark } from "../panels/Mark";
import { Blank, Panel } from "../panels/Panel";
import { useView } from "../view/useView";
import classes from "./LivePanel.module.css";
import type { Click } from "./operations";
import { LIVE_ID } from "./Pulse";
import type { Live } from "./useLive";

export function LivePanel({
  live: { recent, clicks, isStreaming },
  isOneLink,
}: {
  live: Live;
  isOneLink: boolean;
}) {
  const { isNarrowed } = useView();
  // A list that moves cannot be read, so it waits for whoever is in it.
  const [held, setHeld] = useState<Click[] | null>(null);
  const minutes = recent?.minutes ?? [];
  const highest = Math.max(1, ...minutes.map((minute) => minute.clicks + minute.botClicks));

  const aside = recent && (
    <span className={classes.pulse} data-streaming={isStreaming || undefined}>
      {countOf(recent.clicks, "click")} and {countOf(recent.botClicks, "bot")} in 30 minutes
    </span>
  );
  const footer = (
    <>
      <span>
        {held ? "Paused while you read" : isStreaming ? "Updating as clicks arrive" : "Connecting…"}
      </span>
      {isNarrowed && <span>Filters do not apply</span>}
    </>
  );

  return (
    <Panel title="Live" aside={aside} footer={footer}>
      <div
        id={LIVE_ID}
        role="img"
        aria-label="Visits in each of the last 30 minutes"
        className={classes.minutes}
      >
        {minutes.map(({ start, clicks, botClicks }) => (
          <span
            key={start}
            title={`${formatAgo(start)}: ${countOf(clicks, "click")}, ${countOf(botClicks, "bot")}`}
          >
            <span style={{ height: `${(100 * botClicks) / highest}%` }} />
            <span style={{ height: `${(100 * clicks) / highest}%` }} />
          </span>
        ))}
      </div>
      {clicks.length === 0 ? (
        <div className={classes.feed}>
          <Blank>All quiet. The next click appears here as it happens.</Blank>
        </div>
      ) : (
        <ol
          aria-label="Latest visits"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
          tabIndex={0}
          className={classes.feed}
          onFocus={() => setHeld(clicks)}
          onBlur={() => setHeld(null)}
        >
          {(held ?? clicks).map((click) => (
            <Visit key={click.id} click={click} showsLink={!isOneLink} />
          ))}
        </ol>
      )}
    </Panel>
  );
}

function Visit({ click, showsLink }: { click: Click; showsLink: boolean }) {
  const place = click.city ?? (click.country && nameOf("COUNTRY", { value: click.country }));
  const who = click.isBot ? (click.bot ?? "A bot") : (place ?? "Someone");
  const how = click.isBot
    ? [click.botReason, place]
    : [click.isQrScan ? "QR code" : click.referrer, click.browser, click.os ?? click.device, click.route];
  const details = [...new Set(how)].filter(Boolean).join(" · ");
  return (
    <li>
      {click.isBot ? (
        <Bot size={18} className="dimmed" />
      ) : (
        <Mark dimension="COUNTRY" value={click.country ?? UNKNOWN} />
      )}
      <span className="truncate">
        <bdi>{who}</bdi> {showsLink && click.link && <bdi className={classes.link}>/{click.link.slug}</bdi>}
      </span>
      <time dateTime={click.at}>{formatAgo(click.at)}</time>
      <small className="truncate" title={details}>
        {details}
      </small>
    </li>
  );
}
