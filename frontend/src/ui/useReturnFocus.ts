import { useEffect, useState } from "react";

/** For a dialog that is drawn only while it is open. Mantine returns the focus only when `opened` turns false. */
export function useReturnFocus(): void {
  // A menu's item is gone by the time the dialog closes, so its button stands in for it.
  const [opener] = useState(() => {
    const menuButton = document.activeElement?.closest("[role=menu]")?.getAttribute("aria-labelledby");
    return menuButton ? document.getElementById(menuButton) : document.activeElement;
  });
  useEffect(() => () => (opener instanceof HTMLElement ? opener.focus() : undefined), [opener]);
}
