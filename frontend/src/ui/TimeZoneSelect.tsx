import { Select, type SelectProps } from "@mantine/core";

export function TimeZoneSelect(props: SelectProps) {
  // Browsers list neither UTC nor every name that a zone goes by.
  const zones = new Set(["UTC", ...Intl.supportedValuesOf("timeZone"), props.value || "UTC"]);
  return (
    <Select
      label="Time zone"
      data={[...zones].map((value) => ({ value, label: value.replaceAll("_", " ") }))}
      searchable
      selectFirstOptionOnChange
      allowDeselect={false}
      nothingFoundMessage="Try the nearest large city."
      onFocusCapture={(event) => event.currentTarget.select()}
      {...props}
    />
  );
}
