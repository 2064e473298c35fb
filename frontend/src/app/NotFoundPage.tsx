import { Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Signpost } from "lucide-react";
import { Page } from "@/ui/Page";
import { EmptyState } from "@/ui/states";

export function NotFoundPage() {
  return (
    <Page title="Page not found">
      <EmptyState
        icon={Signpost}
        title="This way leads nowhere"
        action={
          <Button component={Link} to="/">
            Go to your links
          </Button>
        }
      >
        The address may be mistyped, or the page may have moved.
      </EmptyState>
    </Page>
  );
}
