import { Button, CloseButton, Menu, UnstyledButton } from "@mantine/core";
import { ListFilter } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { useQuery } from "urql";
import { Keys } from "@/ui/Keys";
import { useShortcuts } from "@/ui/shortcuts";
import { DIMENSIONS, nameOf } from "../dimensions";
import { type Dimension, ReportedLink, type Row } from "../operations";
import { formatRange } from "../view/days";
import { useView } from "../view/useView";
import classes from "./Toolbar.module.css";

type Props = {
  dimensions: Dimension[];
  links: readonly Row[];
  onOpen: (dimension: Dimension) => void;
  /** Has the room while no filter needs it. */
  children: ReactNode;
};

export function Filters({ dimensions, links, onOpen, children }: Props) {
  const { view, change, filterBy, clear, isNarrowed } = useView();
  const button = useRef<HTMLButtonElement>(null);
  useShortcuts({ f: () => button.current?.click() });

  // What has the focus is about to go.
  const leaving = (action: () => void) => () => {
    button.current?.focus({ preventScroll: true });
    action();
  };

  return (
    <section aria-label="Filters" className={classes.filters}>
      <Menu position="bottom-start">
        <Menu.Target>
          <Button ref={button} variant="default" flex="none" leftSection={<ListFilter size={15} />}>
            Filter
          </Button>
        </Menu.Target>
        <Menu.Dropdown className={classes.columns}>
          {dimensions.map((dimension) => (
            <Menu.Item key={dimension} onClick={() => onOpen(dimension)}>
              {DIMENSIONS[dimension].label}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {view.zoom && (
        <Chip label="Zoom" onRemove={leaving(() => change({ zoom: undefined }))}>
          {formatRange(view.zoom)}
        </Chip>
      )}
      {view.filters.map(({ dimension, values: [value = "", ...more] }) => (
        <Chip
          key={dimension}
          label={DIMENSIONS[dimension].label}
          more={more.length}
          onEdit={() => onOpen(dimension)}
          onRemove={leaving(() => filterBy(dimension, []))}
        >
          {dimension === "LINK" ? <LinkName id={value} rows={links} /> : nameOf(dimension, { value })}
        </Chip>
      ))}
      {!isNarrowed && children}
      {isNarrowed && (
        <UnstyledButton className={classes.clear} onClick={leaving(clear)}>
          Clear <Keys shortcut="Escape" />
        </UnstyledButton>
      )}
    </section>
  );
}

type ChipProps = {
  label: string;
  more?: number;
  onEdit?: () => void;
  onRemove: () => void;
  children: ReactNode;
};

function Chip({ label, more, onEdit, onRemove, children }: ChipProps) {
  const text = (
    <>
      <span>{label}</span> <b className="truncate">{children}</b> {more ? <b>+{more}</b> : null}
    </>
  );
  return (
    <div className={classes.chip}>
      {onEdit ? <UnstyledButton onClick={onEdit}>{text}</UnstyledButton> : <span>{text}</span>}
      <CloseButton size={24} iconSize={14} c="inherit" aria-label={`Remove: ${label}`} onClick={onRemove} />
    </div>
  );
}

/** A link with no clicks in these days is in none of the rows. */
function LinkName({ id, rows }: { id: string; rows: readonly Row[] }) {
  const listed = rows.find(({ value }) => value === id)?.link;
  const [{ data }] = useQuery({ query: ReportedLink, variables: { id }, pause: Boolean(listed) });
  const link = listed ?? data?.linkById;
  return link?.id === id ? `/${link.slug}` : `#${id}`;
}
