import { CloudOff } from "lucide-react";
import { useIsConnected } from "@/api/connection";
import classes from "./Shell.module.css";

export function ConnectionBanner() {
  if (useIsConnected()) return null;
  return (
    <div role="alert" className={classes.offline}>
      <CloudOff size={16} />
      <span>
        <strong>{navigator.onLine ? "Waypost is not answering." : "You are offline."}</strong> What you see
        may be out of date. Trying again…
      </span>
    </div>
  );
}
