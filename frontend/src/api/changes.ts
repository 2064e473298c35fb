import { useEffect, useEffectEvent } from "react";
import { mapExchange } from "urql";

const changes = new EventTarget();

export const changesExchange = mapExchange({
  onResult({ operation, data }) {
    if (operation.kind === "mutation" && data) changes.dispatchEvent(new Event("change"));
  },
});

/** For data that is kept outside the cache: calls back after each mutation that this tab makes. */
export function useOnChange(callback: () => void): void {
  const onChange = useEffectEvent(callback);
  useEffect(() => {
    changes.addEventListener("change", onChange);
    return () => changes.removeEventListener("change", onChange);
  }, []);
}
