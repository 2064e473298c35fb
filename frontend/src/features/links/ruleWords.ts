import { formatMoment } from "@/ui/time";
import type { Rule } from "./operations";

export const DEVICES = ["Desktop", "Mobile", "Tablet", "TV", "Console"];
export const SYSTEMS = ["Android", "iOS", "Windows", "macOS", "Linux", "ChromeOS"];
export const WEEKDAYS = [
  "MONDAY",
  "TUESDAY",
  "WEDNESDAY",
  "THURSDAY",
  "FRIDAY",
  "SATURDAY",
  "SUNDAY",
] as const;

const regions = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
// Regions that have a name but that no address is placed in.
const NOT_COUNTRIES = "AC CP CQ DG EA EU EZ IC QO TA UN XA XB ZZ";

export const COUNTRIES = LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
  .filter(
    (code) =>
      regions.of(code) &&
      !NOT_COUNTRIES.includes(code) &&
      Intl.getCanonicalLocales(`und-${code}`)[0] === `und-${code}`,
  )
  .map((value) => ({ value, label: regions.of(value) ?? value }))
  .sort((a, b) => a.label.localeCompare(b.label));

export function dayName(weekday: string): string {
  return weekday[0] + weekday.slice(1, 3).toLowerCase();
}

export function parameterText({ name, value }: Rule["parameters"][number]): string {
  return value ? `${name}=${value}` : name;
}

/** "In Germany or Austria · on iOS". */
export function conditionsInWords(rule: Rule, timeZone: string): string {
  const any = (lead: string, values: string[]) => values.length > 0 && `${lead} ${values.join(" or ")}`;
  const { hours, startsAt, endsAt } = rule;
  const words = [
    any(
      "in",
      rule.countries.map((code) => regions.of(code) ?? code),
    ),
    any("on", rule.devices),
    any("on", rule.systems),
    any("language", rule.languages),
    any("from", rule.referrers),
    any("with", rule.parameters.map(parameterText)),
    startsAt && `from ${formatMoment(startsAt, timeZone)}`,
    endsAt && `until ${formatMoment(endsAt, timeZone)}`,
    hours &&
      `${hours.weekdays.map(dayName).join(", ")} ${hours.start.slice(0, 5)}–${hours.end.slice(0, 5)} ${hours.timeZone}`,
  ];
  return words
    .filter(Boolean)
    .join(" · ")
    .replace(/^./, (letter) => letter.toUpperCase());
}

/** A variant's part of the visitors, as a percentage. */
export function shareOf(weight: number | string, variants: { weight: number | string }[]): string {
  const total = variants.reduce((sum, variant) => sum + Number(variant.weight), 0);
  return `${Math.round((100 * Number(weight)) / (total || 1))}%`;
}
