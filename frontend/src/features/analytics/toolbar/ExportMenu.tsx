import { Button, Menu } from "@mantine/core";
import { Download } from "lucide-react";
import { DIMENSIONS } from "../dimensions";
import type { Dimension } from "../operations";
import { type ReportInput, useDownload } from "../useDownload";
import classes from "./Toolbar.module.css";

export function ExportMenu({ input, dimensions }: { input: ReportInput; dimensions: Dimension[] }) {
  const download = useDownload();
  return (
    <Menu>
      <Menu.Target>
        <Button variant="default" px={10} flex="none" aria-label="Download CSV" title="Download CSV">
          <Download size={16} />
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => download(input)}>
          Every click, as CSV
          <small className={classes.hint}>A row for each that is still kept, bots too</small>
        </Menu.Item>
        <Menu.Divider />
        <Menu.Label c="dimmed">Totals as CSV, by</Menu.Label>
        <div className={classes.columns}>
          {dimensions.map((dimension) => (
            <Menu.Item key={dimension} onClick={() => download(input, dimension)}>
              {DIMENSIONS[dimension].label}
            </Menu.Item>
          ))}
        </div>
      </Menu.Dropdown>
    </Menu>
  );
}
