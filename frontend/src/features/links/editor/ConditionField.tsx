import { Chip, Group, Input, MultiSelect, Stack, TagsInput, TextInput } from "@mantine/core";
import { MomentInput } from "@/ui/MomentInput";
import { TimeZoneSelect } from "@/ui/TimeZoneSelect";
import { COUNTRIES, DEVICES, dayName, SYSTEMS, WEEKDAYS } from "../ruleWords";
import classes from "./Editor.module.css";
import type { Form } from "./values";

export const CONDITIONS = {
  countries: "Country",
  devices: "Device",
  systems: "Operating system",
  languages: "Language",
  referrers: "Referrer",
  parameters: "Query parameter",
  startsAt: "From a date",
  endsAt: "Until a date",
  hours: "Weekly hours",
};
export type Condition = keyof typeof CONDITIONS;

export function emptyCondition(condition: Condition, timeZone: string) {
  if (condition === "hours")
    return { timeZone, weekdays: WEEKDAYS.slice(0, 5), start: "09:00", end: "17:00" };
  return condition === "startsAt" || condition === "endsAt" ? "" : [];
}

export function ConditionField({ form, at, condition }: { form: Form; at: string; condition: Condition }) {
  const path = `${at}.${condition}`;
  const props = { label: CONDITIONS[condition], ...form.getInputProps(path) };
  switch (condition) {
    case "countries":
      return <MultiSelect data={COUNTRIES} searchable selectFirstOptionOnChange {...props} />;
    case "devices":
      return <MultiSelect data={DEVICES} {...props} />;
    case "systems":
      return <MultiSelect data={SYSTEMS} {...props} />;
    case "languages":
      return (
        <TagsInput description="The browser's first choice, as a code. pt covers pt-BR too." {...props} />
      );
    case "referrers":
      return <TagsInput description="Sites, such as example.com. Their subdomains count too." {...props} />;
    case "parameters":
      return (
        <TagsInput description="In the short link's query: ref, or ref=mail." splitChars={["&"]} {...props} />
      );
    case "hours":
      return <HoursFields form={form} at={path} />;
    default:
      return <MomentInput {...props} />;
  }
}

function HoursFields({ form, at }: { form: Form; at: string }) {
  const { value, onChange, error } = form.getInputProps(`${at}.weekdays`);
  return (
    <Stack gap="xs">
      <Input.Wrapper label={CONDITIONS.hours} labelElement="div" error={error ?? form.errors[at]}>
        <Chip.Group multiple value={value} onChange={onChange}>
          <Group gap={6} py={4}>
            {WEEKDAYS.map((day) => (
              <Chip key={day} value={day} size="xs">
                {dayName(day)}
              </Chip>
            ))}
          </Group>
        </Chip.Group>
      </Input.Wrapper>
      <div className={classes.pair}>
        <Group grow gap="xs">
          <TextInput type="time" label="From" required {...form.getInputProps(`${at}.start`)} />
          <TextInput type="time" label="To" required {...form.getInputProps(`${at}.end`)} />
        </Group>
        <TimeZoneSelect {...form.getInputProps(`${at}.timeZone`)} />
      </div>
    </Stack>
  );
}
