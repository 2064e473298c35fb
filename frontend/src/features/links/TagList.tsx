import { Link } from "@tanstack/react-router";
import classes from "./TagList.module.css";

/** Each tag leads to the links that have it. */
export function TagList({ tags, limit = tags.length }: { tags: string[]; limit?: number }) {
  return (
    <>
      {tags.slice(0, limit).map((tag) => (
        <Link key={tag} to="/" search={{ tag }} preload={false} className={classes.tag} title={tag}>
          {tag}
        </Link>
      ))}
      {tags.length > limit && (
        <span className={classes.more} title={tags.slice(limit).join(", ")}>
          +{tags.length - limit}
        </span>
      )}
    </>
  );
}
