import { shortenForDisplay } from "@/ui/format";
import type { Link } from "./operations";

/** The host in a quiet colour, and the alias as it was typed. */
export function ShortUrl({ link: { shortUrl, slug } }: { link: Pick<Link, "shortUrl" | "slug"> }) {
  // Counted in segments, because the URL may spell the slug with escapes.
  const host = shortenForDisplay(shortUrl).split("/").slice(0, -slug.split("/").length).join("/");
  return (
    <>
      <span className="dimmed" style={{ fontWeight: 400 }}>
        <span data-host>{host}</span>/
      </span>
      <bdi>{slug}</bdi>
    </>
  );
}
