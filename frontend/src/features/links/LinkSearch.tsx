import { CloseButton, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { Search } from "lucide-react";
import { useState } from "react";

type Props = { value: string; onChange: (value: string) => Promise<void> };

export function LinkSearch({ value, onChange }: Props) {
  // What is typed shows at once, and gives way to the address when that has caught up.
  const [draft, setDraft] = useState<string | null>(null);
  const commit = useDebouncedCallback(async (text: string) => {
    await onChange(text);
    setDraft((current) => (current === text ? null : current));
  }, 200);

  function type(text: string) {
    setDraft(text);
    commit(text);
  }

  const shown = draft ?? value;
  return (
    <TextInput
      role="searchbox"
      aria-label="Search links"
      placeholder="Search links"
      variant="unstyled"
      leftSection={<Search size={16} />}
      rightSection={shown && <CloseButton aria-label="Clear search" onClick={() => type("")} />}
      value={shown}
      onChange={(event) => type(event.currentTarget.value)}
    />
  );
}
