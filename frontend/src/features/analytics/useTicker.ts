import { useEffect, useEffectEvent } from "react";
import { useOnReconnect } from "@/api/connection";

/** Calls back at intervals while the tab is in view, and at once when the tab or the server comes back. */
export function useTicker(intervalMs: number, callback: () => void): void {
  useOnReconnect(callback);
  const tick = useEffectEvent(() => document.hidden || callback());
  useEffect(() => {
    const timer = setInterval(tick, intervalMs);
    document.addEventListener("visibilitychange", tick);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", tick);
    };
  }, [intervalMs]);
}
