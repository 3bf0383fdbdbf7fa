// The tools that exports are named for. One that `isBilingual` takes a single pair of languages, and one that
// `isEnforced` holds translations to its terms, so that it gets only what is accepted or trusted unless all is asked for.
export const TOOLS = [
  {
    name: "Trados",
    format: "tbx",
    extension: ".tbx",
    isEnforced: true,
    how: "Make a termbase of it with MultiTerm Convert or the Glossary Converter, and add that to your project.",
  },
  {
    name: "memoQ",
    format: "tbx",
    extension: ".tbx",
    isEnforced: true,
    how: "Under Term bases, select or create one, and choose Import Terminology.",
  },
  {
    name: "Phrase",
    format: "tbx",
    extension: ".tbx",
    isEnforced: true,
    how: "Open a term base in Phrase TMS, click Import, and choose the file.",
  },
  {
    name: "OmegaT",
    format: "omegat",
    extension: ".txt",
    isEnforced: true,
    isBilingual: true,
    how: "Put the file into the folder “glossary” of your OmegaT project.",
  },
  {
    name: "DeepL",
    format: "deepl",
    extension: ".csv",
    isEnforced: true,
    isBilingual: true,
    how: "In DeepL, create or open a glossary, and upload the file to it.",
  },
  {
    name: "Excel",
    format: "xlsx",
    extension: ".xlsx",
    how: "Open it, or send it to a reviewer. Import it again, and the edits become decisions.",
  },
];
