"""What a newcomer types by mistake gets the remedy, and never another result in silence."""

import pytest


@pytest.mark.parametrize(
    ("languages", "remedy"),
    [(["en-de"], "-l en,de for two"), (["DE_EN"], "-l de,en for two"), (["en,", "de"], "without spaces")],
)
def test_two_languages_are_not_taken_for_one(cli, example_tmx, tmp_path, languages, remedy):
    status, _, err = cli("build", example_tmx, "-o", tmp_path / "project", "-l", *languages)
    assert (status, remedy in err) == (2, True)
    assert not (tmp_path / "project").exists()


@pytest.mark.parametrize("language", ["fr-CA", "fr-ch", "fr-fr", "FR-BE"])
def test_a_regional_variant_is_one_language(cli, example_copy, language):
    status, out, _ = cli("export", example_copy.path, "-l", language, "--format", "terms", "-o", "-")
    assert (status, "garniture mécanique\t" in out) == (0, True)


def test_a_project_is_not_named_like_an_export(cli, example_tmx, tmp_path):
    status, _, err = cli("build", example_tmx, "-o", tmp_path / "terms.xlsx")
    assert (status, "lexiloom export project -o" in err) == (2, True)
    assert list(tmp_path.iterdir()) == []


def test_a_file_in_place_of_a_project_gets_advice_that_works(cli, built_example, example_tmx):
    assert f"that it is in, {built_example.path}" in cli("show", built_example.path / "termbase.tbx", "pump").err
    assert f"build {example_tmx} -o project" in cli("show", example_tmx, "pump").err


def test_messages_say_what_went_where(cli, built_example):
    assert "1 entry to standard output" in cli("export", built_example.path, "--format=tsv", "--top=1", "-o", "-").err
    assert "the variants of" in cli("export", built_example.path, "--format=variants", "-o", "-").err
    assert "0 segments to standard output: every segment is trusted" in cli("audit", built_example.path, "-o", "-").err


def test_a_build_does_not_offer_a_forbidden_translation(cli, example_copy, tmp_path):
    (tmp_path / "client.tsv").write_text("en\tde\tfr\nflux valve\tFlussventil (do not use)\tvanne de flux\n", "utf-8")
    assert cli("import", example_copy.path, tmp_path / "client.tsv").status == 0
    assert "Flussventil (forbidden)" in cli("build", "-o", example_copy.path).out
