// The screens, in the order of the rail. One with `isDrawnByHand` is an element of index.html. Any other is the
// default export of screens/NAME/screen.js, a component that gets `place`, and is styled by screens/NAME/screen.css.
// `icon` is a path on a square of 24.
export const SCREENS = [
  { name: "start", label: "Projects", icon: "M3 7a2 2 0 0 1 2-2h4l2 2.5h8a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z" },
  { name: "entries", label: "Terms", icon: "M3.5 6.5 5 8l2.5-3M3.5 12.5 5 14l2.5-3M4 18.5h2.5M11 6.5h9M11 12.5h9M11 18.5h9", isDrawnByHand: true },
  { name: "mending", under: "entries", isDrawnByHand: true },
];

export const screenNamed = (name) => SCREENS.find((screen) => screen.name === name);
