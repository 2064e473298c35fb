import { useClient } from "urql";
import { notifyError } from "@/ui/notify";
import { CsvUrl, type Dimension } from "./operations";
import type { Range } from "./view/days";
import type { Filter } from "./view/view";

export type ReportInput = Range & { linkId?: string; tag?: string; filters: Filter[] };

/** Downloads a breakdown or, with no dimension, the raw clicks. The browser streams the file to disk. */
export function useDownload() {
  const client = useClient();
  return async (input: ReportInput, dimension?: Dimension) => {
    const { data, error } = await client.query(
      CsvUrl,
      { input, dimension },
      { requestPolicy: "network-only" },
    );
    if (!data) return notifyError(error);
    // The app may be open at another of the server's addresses than the one in its settings.
    const { pathname, search } = new URL(data.analyticsCsvUrl);
    Object.assign(document.createElement("a"), { href: pathname + search, download: "" }).click();
  };
}
