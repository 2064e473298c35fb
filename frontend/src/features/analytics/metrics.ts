export const METRICS = {
  clicks: { label: "Clicks", meaning: "Every time a person opened a link. Bots never count." },
  visitors: {
    label: "Visitors",
    meaning: "A visitor counts once for each link and day, and gets no cookie.",
  },
  qrScans: { label: "QR scans", meaning: "The clicks that came from a QR code." },
  botClicks: { label: "Bots", meaning: "Visits by crawlers, link previews and programs such as curl." },
};

export type Metric = keyof typeof METRICS;

export const METRIC_NAMES = Object.keys(METRICS) as Metric[];
