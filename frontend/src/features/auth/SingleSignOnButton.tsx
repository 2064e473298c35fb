import { Button } from "@mantine/core";
import { useLocation } from "@tanstack/react-router";
import { useQuery } from "urql";
import { SignInOptions } from "./operations";

/** Where this tab was when it left for the provider. */
export const RETURN_TO = "waypost-return-to";

export function SingleSignOnButton() {
  const provider = useQuery({ query: SignInOptions, requestPolicy: "cache-first" })[0].data?.signInOptions
    .singleSignOn;
  const { pathname, search, hash } = useLocation();
  if (!provider) return null;

  function remember() {
    if (pathname !== "/single-sign-on")
      sessionStorage.setItem(RETURN_TO, JSON.stringify({ to: pathname, search, hash }));
  }
  return (
    <Button component="a" variant="default" href={provider.url} onClick={remember}>
      Continue with {provider.name}
    </Button>
  );
}
