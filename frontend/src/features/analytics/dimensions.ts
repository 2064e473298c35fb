import { shortenForDisplay } from "@/ui/format";
import type { Dimension, Row } from "./operations";

export const UNKNOWN = "(unknown)";
export const OTHER = "(other)";

type About = {
  label: string;
  /** What it means for a click to have no value. */
  unknown?: string;
  /** For values that are codes. The server cannot search these names. */
  name?: (value: string) => string | undefined;
};

function codesOf(type: "region" | "language", spelling: RegExp) {
  const names = new Intl.DisplayNames("en", { type });
  return (code: string) => (spelling.test(code) ? names.of(code) : undefined);
}

const countryName = codesOf("region", /^[A-Z]{2}$/);

export const DIMENSIONS: Record<Dimension, About> = {
  LINK: { label: "Link" },
  REFERRER: { label: "Referrer", unknown: "Direct or unknown" },
  CHANNEL: { label: "QR or link", name: (value) => (value === "qr" ? "QR code" : "Link") },
  UTM_CAMPAIGN: { label: "UTM campaign", unknown: "No campaign" },
  UTM_SOURCE: { label: "UTM source", unknown: "No source" },
  UTM_MEDIUM: { label: "UTM medium", unknown: "No medium" },
  COUNTRY: { label: "Country", name: countryName },
  REGION: { label: "Region" },
  CITY: { label: "City" },
  DEVICE: { label: "Device" },
  BROWSER: { label: "Browser" },
  OS: { label: "OS" },
  LANGUAGE: { label: "Language", name: codesOf("language", /^[a-z]{2,3}$/) },
  ROUTE: { label: "Rule or variant", unknown: "Main destination" },
  BOT: { label: "Bot", unknown: "Unnamed" },
  BOT_REASON: { label: "Bot reason" },
};

export const DIMENSION_NAMES = Object.keys(DIMENSIONS) as Dimension[];

export function isOfBots(dimension: Dimension): boolean {
  return dimension === "BOT" || dimension === "BOT_REASON";
}

export function nameOf(dimension: Dimension, { value, link }: Pick<Row, "value" | "link">): string {
  const { unknown = "Unknown", name } = DIMENSIONS[dimension];
  if (value === UNKNOWN) return unknown;
  if (value === OTHER) return "Other";
  if (dimension === "LINK") return link ? shortenForDisplay(link.shortUrl) : "A deleted link";
  return name?.(value) ?? value;
}

/** At most `most` rows, which still add up to the total. */
export function topRows(rows: readonly Row[], most: number): readonly Row[] {
  if (rows.length <= most) return rows;
  const clicks = rows.slice(most - 1).reduce((sum, row) => sum + row.clicks, 0);
  return [...rows.slice(0, most - 1), { value: OTHER, clicks }];
}
