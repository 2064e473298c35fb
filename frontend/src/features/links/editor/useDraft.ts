import { useEffect, useState } from "react";
import { useViewer } from "@/api/session";
import { changedIn, type Form, type Values } from "./values";

/** Keeps what was typed, but never a password, through a reload or a slip of the Back button in this tab. */
export function useDraft(name: string, form: Form, initial: Values) {
  const { id, workspace } = useViewer();
  const key = `waypost-draft ${id} ${workspace.id} ${name}`;
  const [found] = useState<(Partial<Values> & { hadPassword?: true }) | null>(() =>
    JSON.parse(sessionStorage.getItem(key) ?? "null"),
  );
  const [isRestored, setRestored] = useState(found !== null);
  const { hadPassword, ...restored } = found ?? {};
  const { setValues, values } = form;
  // biome-ignore lint/correctness/useExhaustiveDependencies: once, when the editor opens
  useEffect(() => setValues(restored), []);

  const { password: _, ...typed } = changedIn(values, values, initial);
  const lostPassword = isRestored && hadPassword === true;
  const draft = JSON.stringify({
    ...typed,
    hadPassword: Boolean(values.password) || lostPassword || undefined,
  });
  useEffect(
    () => (draft === "{}" ? sessionStorage.removeItem(key) : sessionStorage.setItem(key, draft)),
    [key, draft],
  );

  return {
    isRestored,
    lostPassword,
    forget: () => sessionStorage.removeItem(key),
    discard() {
      form.reset();
      setRestored(false);
    },
  };
}
