import classes from "./Brand.module.css";

export function Brand({ size = 28 }: { size?: number }) {
  return (
    <span className={classes.brand} style={{ fontSize: size * 0.64 }}>
      <img src="favicon.svg" alt="" width={size} height={size} />
      Waypost
    </span>
  );
}
