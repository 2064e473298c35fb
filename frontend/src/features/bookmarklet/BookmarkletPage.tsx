import { Button, Center } from "@mantine/core";
import { Bookmark } from "lucide-react";
import { adminUrl } from "@/api/urls";
import { notify } from "@/ui/notify";
import { Page, Section } from "@/ui/Page";
import { Snippet } from "@/ui/Snippet";

// It only opens the editor, so it holds no key, and no page can make a link without the person's say.
const editor = JSON.stringify(new URL("links/new?", adminUrl).href);
const SCRIPT = `javascript:void open(${editor}+new URLSearchParams({url:location.href,title:document.title}),"_blank","noopener")`;

export function BookmarkletPage() {
  return (
    <Page title="Bookmarklet" description="Shorten the page that you are reading, from any site.">
      <Section
        title="Drag this to your bookmarks bar"
        description="A click on it then opens a new link here, with that page's address and title filled in."
      >
        <Center py="xl" bg="var(--app-canvas)" bdrs="md">
          <Button
            component="a"
            // React refuses to write a script's address itself.
            ref={(anchor: HTMLAnchorElement | null) => anchor?.setAttribute("href", SCRIPT)}
            size="md"
            leftSection={<Bookmark size={18} />}
            style={{ cursor: "grab" }}
            onClick={(event) => {
              event.preventDefault();
              notify("Drag the button to your bookmarks bar, then click it on another page.");
            }}
          >
            Shorten with Waypost
          </Button>
        </Center>
      </Section>
      <Section title="With no bookmarks bar" description="Bookmark any page, then edit the bookmark.">
        <Snippet label="Put this in place of its address" text={SCRIPT} />
      </Section>
    </Page>
  );
}
