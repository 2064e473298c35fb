import { UnstyledButton } from "@mantine/core";
import { Maximize2 } from "lucide-react";
import { useState } from "react";
import { DIMENSIONS } from "../dimensions";
import type { Dimension, Report } from "../operations";
import { Bars } from "./Bars";
import { Panel, PanelSwitch } from "./Panel";

export type PanelProps = { report: Report; onOpen: (dimension: Dimension) => void };
type Props = PanelProps & { title: string; dimensions: readonly [Dimension, ...Dimension[]]; hint?: string };

const SHORT: Partial<Record<Dimension, string>> = {
  UTM_CAMPAIGN: "Campaign",
  UTM_SOURCE: "Source",
  UTM_MEDIUM: "Medium",
  CHANNEL: "QR",
};

export function shortLabel(dimension: Dimension) {
  const { label } = DIMENSIONS[dimension];
  return SHORT[dimension] ? <span title={label}>{SHORT[dimension]}</span> : label;
}

export function BreakdownPanel({ title, dimensions, hint, report, onOpen }: Props) {
  const [dimension, setDimension] = useState(dimensions[0]);
  const aside = dimensions.length > 1 && (
    <PanelSwitch names={dimensions} current={dimension} label={shortLabel} onChange={setDimension} />
  );
  const footer = (
    <>
      <SeeAll dimension={dimension} onOpen={onOpen} />
      {!report.isAboutBots && hint}
    </>
  );
  return (
    <Panel title={title} aside={aside} footer={footer}>
      <Bars dimension={dimension} rows={report[dimension]} onOpen={onOpen} />
    </Panel>
  );
}

export function SeeAll({ dimension, onOpen }: { dimension: Dimension; onOpen: PanelProps["onOpen"] }) {
  return (
    <UnstyledButton aria-label={`See all: ${DIMENSIONS[dimension].label}`} onClick={() => onOpen(dimension)}>
      <Maximize2 size={12} />
      See all
    </UnstyledButton>
  );
}
