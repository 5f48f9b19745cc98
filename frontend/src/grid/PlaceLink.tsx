import { Fragment } from "react";
import type { Place } from "../api/types";
import { useGrid } from "./context";

export function PlaceLink({ place }: { place: Place }) {
  const grid = useGrid();
  return (
    <button className="link" onClick={() => void grid.goTo(place)}>
      {place.name}
    </button>
  );
}

const mostLinks = 6;

export function PlaceLinks({ places }: { places: Place[] }) {
  return (
    <span>
      {places.slice(0, mostLinks).map((place, index) => (
        <Fragment key={place.name}>
          {index > 0 && ", "}
          <PlaceLink place={place} />
        </Fragment>
      ))}
      {places.length > mostLinks && ` and ${places.length - mostLinks} more`}
    </span>
  );
}
