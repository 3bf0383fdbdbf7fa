"""What people decide about terms: the store, the termbase as they have shaped it, and importing.

`concepts` says what each step does to an entry, `changes` has the steps that the page, the API and `import` share, and
`editing` is the way in. An action is one transaction, and is on disk when its call returns.

An entry's id is a hash of the language and the term under which it was first seen, without case, spaces or hyphens. Of
undecided terms that differ only in those (US, us), one has that id, so its twin's can change in a rebuild. A decided
entry's never does. Terms that a store of format 1 took for one (mW, MW) stay one entry until they are split.

When merged entries are separated, a verdict given meanwhile goes with the entry that brought the translation. What was
accepted meanwhile stays at least allowed, and what was forbidden stays forbidden. An export holds merged entries as
one, so separating them in another project returns only the synonym.
"""
