// A line of short facts. Those that are unknown are left out.

/** @param {{ facts: import("preact").ComponentChildren[] }} props */
export const Facts = ({ facts }) => (
  <ul class="facts">
    {facts.filter(Boolean).map((fact) => (
      <li>{fact}</li>
    ))}
  </ul>
);
