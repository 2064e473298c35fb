import { createContext, useContext } from "react";
import type { FullLink } from "../operations";

export const LinkContext = createContext<FullLink | null>(null);

/** The link whose page this tab is on. */
export function useLink(): FullLink {
  const link = useContext(LinkContext);
  if (!link) throw new Error("useLink was called outside a link's page.");
  return link;
}
