import type { UseFormReturnType } from "@mantine/form";
import { fromWallTime, toWallTime } from "@/ui/time";
import type { FullLink, Rule } from "../operations";
import { parameterText } from "../ruleWords";

/** A rule as its fields hold it. A condition that is not in use is null. */
export function ruleValues(rule: Partial<Rule>, zone: string) {
  const inUse = (values: string[] = []) => (values.length > 0 ? values : null);
  const { hours } = rule;
  return {
    name: rule.name ?? "",
    destination: rule.destination ?? "",
    countries: inUse(rule.countries),
    devices: inUse(rule.devices),
    systems: inUse(rule.systems),
    languages: inUse(rule.languages),
    referrers: inUse(rule.referrers),
    parameters: inUse(rule.parameters?.map(parameterText)),
    startsAt: rule.startsAt ? toWallTime(rule.startsAt, zone) : null,
    endsAt: rule.endsAt ? toWallTime(rule.endsAt, zone) : null,
    hours: hours
      ? {
          timeZone: hours.timeZone,
          weekdays: hours.weekdays,
          start: hours.start.slice(0, 5),
          end: hours.end.slice(0, 5),
        }
      : null,
  };
}

/** A link as the editor's fields hold it. They are named as the API's are, so that errors find them. */
export function valuesOf(link: Partial<FullLink>, zone: string) {
  return {
    destination: link.destination ?? "",
    domain: link.domain ?? "",
    slug: link.slug ?? "",
    title: link.title ?? "",
    notes: link.notes ?? "",
    tags: link.tags ?? [],
    /** Empty keeps the present one, and null removes it. */
    password: "" as string | null,
    startsAt: link.startsAt ? toWallTime(link.startsAt, zone) : "",
    expiresAt: link.expiresAt ? toWallTime(link.expiresAt, zone) : "",
    maxClicks: String(link.maxClicks ?? ""),
    fallbackUrl: link.fallbackUrl ?? "",
    forwardQuery: link.forwardQuery ?? false,
    forwardPath: link.forwardPath ?? false,
    rules: (link.rules ?? []).map((rule) => ruleValues(rule, zone)),
    variants: (link.variants ?? []).map(({ name, destination, weight }) => ({
      name,
      destination,
      weight: String(weight),
    })),
    card: {
      title: link.card?.title ?? "",
      description: link.card?.description ?? "",
      imageUrl: link.card?.imageUrl ?? "",
    },
  };
}

export type Values = ReturnType<typeof valuesOf>;
export type RuleValues = ReturnType<typeof ruleValues>;
export type Form = UseFormReturnType<Values>;

/** `stored` are the link's rules: a time that was not retyped keeps its seconds. */
export function inputOf(values: Values, zone: string, stored: Rule[] = []) {
  const ruleTimes = stored.flatMap((rule) => [rule.startsAt, rule.endsAt]);
  const instant = (wallTime: string | null, known: (string | null)[] = []) =>
    wallTime
      ? (known.find((at) => at && toWallTime(at, zone) === wallTime) ?? fromWallTime(wallTime, zone))
      : null;
  return {
    ...values,
    domain: values.domain || null,
    password: values.password || null,
    startsAt: instant(values.startsAt),
    expiresAt: instant(values.expiresAt),
    maxClicks: values.maxClicks === "" ? null : Number(values.maxClicks),
    variants: values.variants.map((variant) => ({ ...variant, weight: Number(variant.weight) })),
    rules: values.rules.map((rule) => ({
      ...rule,
      startsAt: instant(rule.startsAt, ruleTimes),
      endsAt: instant(rule.endsAt, ruleTimes),
      parameters: rule.parameters?.map((text) => {
        const [name = "", ...value] = text.split("=");
        return { name, value: value.join("=") };
      }),
    })),
  };
}

/** The parts of `source` whose fields were changed. An untouched one must not undo an edit made elsewhere. */
export function changedIn<Source extends Record<keyof Values, unknown>>(
  source: Source,
  values: Values,
  initial: Values,
) {
  const isChanged = (name: keyof Values) => JSON.stringify(values[name]) !== JSON.stringify(initial[name]);
  return Object.fromEntries(
    Object.entries(source).filter(([name]) => isChanged(name as keyof Values)),
  ) as Partial<Source>;
}

/** Whether any of these fields, or a field within one, has an error. */
export function hasError(form: Form, ...names: (keyof Values)[]): boolean {
  return Object.entries(form.errors).some(
    ([path, error]) => error && names.some((name) => path.split(".")[0] === name),
  );
}
