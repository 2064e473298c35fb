export const UTM_FIELDS = {
  source: "newsletter",
  medium: "email",
  campaign: "spring-sale",
  term: "running shoes",
  content: "header-button",
} as const;
export type UtmField = keyof typeof UTM_FIELDS;

function split(url: string) {
  const [, base = "", query = "", fragment = ""] = /^([^?#]*)\??([^#]*)(.*)$/s.exec(url) ?? [];
  return { base, query, fragment };
}

export function readUtm(url: string, field: UtmField): string {
  return new URLSearchParams(split(url).query).get(`utm_${field}`) ?? "";
}

/** Edits the text itself: `URLSearchParams` would respell the other parameters, and some sites mind. */
export function writeUtm(url: string, field: UtmField, value: string): string {
  const { base, query, fragment } = split(url);
  const pairs = query ? query.split("&") : [];
  const isField = (pair: string) => new URLSearchParams(pair).has(`utm_${field}`);
  const place = pairs.findIndex(isField);
  const kept = pairs.filter((pair) => !isField(pair));
  if (value)
    kept.splice(place < 0 ? kept.length : place, 0, `${new URLSearchParams({ [`utm_${field}`]: value })}`);
  return `${base}${kept.length ? "?" : ""}${kept.join("&")}${fragment}`;
}
