import { Modal } from "@mantine/core";
import { Search } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { flushSync } from "react-dom";
import { useLinkActions } from "@/features/links/useLinkActions";
import { Keys } from "@/ui/Keys";
import { useReturnFocus } from "@/ui/useReturnFocus";
import type { Action } from "./commands";
import classes from "./Palette.module.css";

const reveal = (element: HTMLElement | null) => {
  element?.scrollIntoView({ block: "nearest" });
};

export function Palette({ actions, onClose }: { actions: Action[]; onClose: () => void }) {
  useReturnFocus();
  const [text, setText] = useState("");
  const [position, setPosition] = useState(0);
  const words = text.toLowerCase().split(/\s+/);
  const isMatch = ({ label, detail = "", keywords = "" }: Action) =>
    words.every((word) => `${label} ${detail} ${keywords}`.toLowerCase().includes(word));
  // Links come last, so that their late arrival never moves what Enter is about to choose.
  const shown: Action[] = [...actions.filter(isMatch), ...useLinkActions(text.trim())];
  const active = Math.min(position, shown.length - 1);

  function run(action: Action | undefined) {
    if (!action) return;
    flushSync(onClose);
    action.run();
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (step) setPosition((active + step + shown.length) % shown.length);
    else run(shown[active]);
  }

  return (
    <Modal.Root opened onClose={onClose} size={600} yOffset="12vh" radius="lg">
      <Modal.Overlay />
      <Modal.Content aria-label="Command palette">
        <label className={classes.field}>
          <Search size={18} />
          <input
            role="combobox"
            aria-label="Search or jump"
            aria-expanded
            aria-controls="palette"
            aria-activedescendant={`palette-${active}`}
            placeholder="Find a link, a screen or a command"
            autoComplete="off"
            autoCapitalize="none"
            spellCheck={false}
            // biome-ignore lint/a11y/noAutofocus: keys typed right after the shortcut must not be lost
            autoFocus
            data-autofocus
            value={text}
            onKeyDown={onKeyDown}
            onChange={(event) => {
              setText(event.currentTarget.value);
              setPosition(0);
            }}
          />
        </label>
        <div id="palette" role="listbox" aria-label="Results" className={classes.results}>
          {shown.map((action, index) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents: the field keeps the focus and takes the keys
            <div
              key={`${action.group} ${action.label} ${action.detail}`}
              id={`palette-${index}`}
              ref={index === active ? reveal : undefined}
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              data-group={action.group === shown[index - 1]?.group ? undefined : action.group}
              onPointerMove={() => setPosition(index)}
              onClick={() => run(action)}
            >
              <action.icon size={16} />
              <span className={classes.label}>{action.label}</span>
              <span className={classes.detail}>{action.detail}</span>
              {action.shortcut && <Keys shortcut={action.shortcut} />}
            </div>
          ))}
        </div>
      </Modal.Content>
    </Modal.Root>
  );
}
