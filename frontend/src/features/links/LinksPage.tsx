import { useNavigate } from "@tanstack/react-router";
import { Page } from "@/ui/Page";
import { CreateLinkForm } from "./CreateLinkForm";
import { LinkList } from "./LinkList";

export function LinksPage() {
  const navigate = useNavigate();
  return (
    <Page title="Links">
      <CreateLinkForm onCreated={() => navigate({ to: "/" })} />
      <LinkList />
    </Page>
  );
}
