"""Strings that programs look up by key. Each language has a file, and the files are joined on the keys.

Nested keys join with dots. Plural forms join by name, and lists only if they are equally long. Notes for translators,
references to other strings, and strings marked as untranslatable or needing review are left out. Where the keys are
themselves the source text, no base file is needed. Files found in a folder count only if their texts differ as words
do, so two settings files with different URLs give nothing.
"""
