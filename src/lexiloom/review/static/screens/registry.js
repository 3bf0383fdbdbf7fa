// The screens, in the order of the rail. One with `isDrawnByHand` is an element of index.html. Any other is the
// default export of screens/NAME/screen.js, a component that gets `place`, and is styled by screens/NAME/screen.css.
// `icon` is a path on a square of 24.
export const SCREENS = [
  {
    name: "start",
    label: "Projects",
    icon: "M3 7a2 2 0 0 1 2-2h4l2 2.5h8a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z",
  },
  { name: "overview", label: "Overview", icon: "M4 4h6.5v9H4zM13.5 4H20v5h-6.5zM13.5 12H20v8h-6.5zM4 16h6.5v4H4z" },
  {
    name: "entries",
    label: "Terms",
    icon: "M3.5 6.5 5 8l2.5-3M3.5 12.5 5 14l2.5-3M4 18.5h2.5M11 6.5h9M11 12.5h9M11 18.5h9",
    isDrawnByHand: true,
  },
  { name: "mending", under: "entries", isDrawnByHand: true },
  {
    name: "job",
    label: "Job",
    icon: "M14 3.5H7a2 2 0 0 0-2 2v13a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2v-10zM14 3.5v5h5M8.5 13h7M8.5 16.5h4",
  },
  {
    name: "check",
    label: "Check",
    icon: "M12 3.5 5 6v5.5c0 4.3 2.8 7.4 7 9 4.2-1.6 7-4.7 7-9V6zM9 12l2.2 2.2L15.2 10",
  },
  { name: "lookup", label: "Look up", icon: "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0zM15.3 15.3 20 20" },
  {
    name: "classes",
    label: "Classes",
    icon: "M12 3.5 16 10.5H8zM4 14h6.5v6.5H4zM20.5 17.2a3.4 3.4 0 1 1-6.8 0 3.4 3.4 0 0 1 6.8 0z",
  },
  { name: "glossaries", label: "Glossaries", icon: "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4" },
];

export const screenNamed = (name) => SCREENS.find((screen) => screen.name === name);
