import { useEffect, useState } from "react";
import { useViewer } from "@/api/session";
import { changedIn, type Form, type Values } from "./values";

/** Keeps what was typed, but never a password, through a reload or a slip of the Back button in this tab. */
export function useDraft(name: string, form: Form, initial: Values) {
  const { id, workspace } = useViewer();
  const key = `waypost-draft ${id} ${workspace.id} ${name}`;
  const [found] = useState<Partial<Values> | null>(() => JSON.parse(sessionStorage.getItem(key) ?? "null"));
  const [isRestored, setRestored] = useState(found !== null);
  const { setValues, values } = form;
  // biome-ignore lint/correctness/useExhaustiveDependencies: once, when the editor opens
  useEffect(() => setValues(found ?? {}), []);

  const { password: _, ...typed } = changedIn(values, values, initial);
  const draft = JSON.stringify(typed);
  useEffect(
    () => (draft === "{}" ? sessionStorage.removeItem(key) : sessionStorage.setItem(key, draft)),
    [key, draft],
  );

  return {
    isRestored,
    forget: () => sessionStorage.removeItem(key),
    discard() {
      form.reset();
      setRestored(false);
    },
  };
}
