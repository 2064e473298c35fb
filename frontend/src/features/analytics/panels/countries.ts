import { geoNaturalEarth1, geoPath } from "d3-geo";
import { feature } from "topojson-client";
import type { GeometryCollection, Topology } from "topojson-specification";
import atlas from "world-atlas/countries-110m.json?raw";

export const WIDTH = 800;
export const HEIGHT = 380;

// The atlas gives these no number. Address databases place the last two in these countries.
const UNNUMBERED: Record<string, string> = { Kosovo: "XK", "N. Cyprus": "CY", Somaliland: "SO" };

const world: Topology<{ countries: GeometryCollection<{ name: string }> }> = JSON.parse(atlas);
const land = feature(world, world.objects.countries);
land.features = land.features.filter(({ properties }) => properties.name !== "Antarctica");
const outline = geoPath(geoNaturalEarth1().rotate([-11, 0]).fitSize([WIDTH, HEIGHT], land)).digits(1);

export const COUNTRIES = land.features.map((country) => ({
  name: country.properties.name,
  // A locale turns ISO's number for a country into its letters.
  code: UNNUMBERED[country.properties.name] ?? new Intl.Locale(`und-${country.id}`).region ?? "",
  outline: outline(country) ?? "",
}));
