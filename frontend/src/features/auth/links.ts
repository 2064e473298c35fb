import { useLocation, useNavigate } from "@tanstack/react-router";
import { type SessionPayload, startSession } from "@/api/session";

/** A link's secret travels in its fragment, which browsers send to no server or log. */
export function useFragment(name: string): string {
  return new URLSearchParams(useLocation().hash).get(name) ?? "";
}

/** Starts a session on the first screen, and takes any secret out of the address and its history. */
export function useEnter(): (session: SessionPayload) => void {
  const navigate = useNavigate();
  return (session) => {
    startSession(session);
    navigate({ to: "/", replace: true });
  };
}
