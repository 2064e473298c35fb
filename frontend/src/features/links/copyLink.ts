import { copyText } from "@/ui/clipboard";
import { notify } from "@/ui/notify";

/** Where the browser refuses to copy, the notice at least shows the link. */
export async function copyLink({ shortUrl }: { shortUrl: string }): Promise<void> {
  notify(`${(await copyText(shortUrl)) ? "Copied" : "The short link is"} ${shortUrl}`);
}
