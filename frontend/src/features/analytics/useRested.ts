import { useEffect, useEffectEvent, useRef, useState } from "react";

const LEAST_REST_MS = 2000;
// What is slow to make is asked for again less often.
const REST_PER_WORK = 10;

/** Gives a function that asks for `run`, which happens once the last request has ended and had its rest. */
export function useRested(isBusy: boolean, run: () => void): () => void {
  const [isWanted, setWanted] = useState(false);
  const restedAt = useRef(0);
  const onRested = useEffectEvent(() => {
    setWanted(false);
    run();
  });

  useEffect(() => {
    if (!isBusy) return;
    const startedAt = Date.now();
    return () => {
      restedAt.current = Date.now() + Math.max(LEAST_REST_MS, (Date.now() - startedAt) * REST_PER_WORK);
    };
  }, [isBusy]);

  useEffect(() => {
    if (!isWanted || isBusy) return;
    const timer = setTimeout(onRested, restedAt.current - Date.now());
    return () => clearTimeout(timer);
  }, [isWanted, isBusy]);

  return () => setWanted(true);
}
