import { CloseButton, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { Search } from "lucide-react";
import { useRef, useState } from "react";
import { useShortcuts } from "@/ui/shortcuts";

type Props = { value: string; onChange: (value: string) => Promise<void> };

export function LinkSearch({ value, onChange }: Props) {
  // What is typed shows at once, and gives way to the address when that has caught up.
  const [draft, setDraft] = useState<string | null>(null);
  const commit = useDebouncedCallback(async (text: string) => {
    await onChange(text);
    setDraft((current) => (current === text ? null : current));
  }, 150);

  function type(text: string) {
    setDraft(text);
    commit(text);
  }

  const field = useRef<HTMLInputElement>(null);
  useShortcuts({ "/": () => field.current?.select() });

  const shown = draft ?? value;
  return (
    <TextInput
      ref={field}
      flex={1}
      miw={0}
      autoComplete="off"
      onKeyDown={(event) => ["Escape", "Enter"].includes(event.key) && event.currentTarget.blur()}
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
