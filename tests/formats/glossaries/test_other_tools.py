"""Small files in the layouts that other tools export."""

import pytest

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.entries import Details

RING = "en: wear ring+; de: Spaltring+, Verschleißring!"


def tbx(*entries):
    return "<martif><text><body>\n{}\n</body></text></martif>".format("\n".join(entries))


def concept(terms, fields="", attributes=""):
    """`terms` has each language's terms, as text or as text and fields."""
    xml = ""
    for language, listed in terms.items():
        pairs = [(term, "") if isinstance(term, str) else term for term in listed]
        tigs = "".join(f"<tig><term>{text}</term>{own}</tig>" for text, own in pairs)
        xml += f'<langSet xml:lang="{language}">{tigs}</langSet>'
    return f"<termEntry {attributes}>{fields}{xml}</termEntry>"


def notes(element="termNote", **fields):
    return "".join(f'<{element} type="{name}">{value}</{element}>' for name, value in fields.items())


def rings(bad, good=""):
    return tbx(concept({"en": ["wear ring"], "de": [("Verschleißring", bad), ("Spaltring", good)]}))


def test_phrase_tbx(read, entries):
    text = rings(notes(forbidden="true", status="Approved"), notes(forbidden="false", status="Approved"))
    assert read("a.tbx", text) == [RING]
    fields = notes("descrip", conceptDomain="Pumps", conceptDefinition="A ring")
    terms = {"en": ["a"], "de": ["b", ("c", notes(preferred="true", partOfSpeech="NOUN")), ("d", notes(status="New"))]}
    [entry] = entries("a.tbx", tbx(concept(terms, fields)))
    assert [(term.text, term.status) for term in entry.terms["de"]][::2] == [("c", "accepted"), ("d", "candidate")]
    assert (entry.classes, entry.head.details, entry.terms["de"][0].details.part_of_speech) == (
        ["Pumps"],
        Details("A ring"),
        "noun",
    )


@pytest.mark.parametrize(("yes", "no"), [("TRUE", "FALSE"), ("WAHR", "FALSCH"), ("ИСТИНА", "ЛОЖЬ"), ("x", "")])
def test_phrase_with_a_column_for_each_term(read, yes, no):
    header = "en,forbidden,preferred,status" + ",de,forbidden,preferred,status" * 2
    row = f"wear ring,{no},{no},Approved,Verschleißring,{yes},{no},Approved,Spaltring,{no},{yes},Approved"
    assert read("a.csv", f"{header}\n{row}") == [RING]


def test_phrase_with_a_row_for_each_synonym(read):
    text = "CID,en,TID,forbidden,usage,de,TID,forbidden,usage\n"
    text += "k1,wear ring,1,FALSE,Fit the ring.,Verschleißring,2,TRUE,\nk1,,,,,Spaltring,3,FALSE,"
    assert read("a.csv", text) == [RING]


def test_the_marks_of_an_unknown_language_stay_with_it(read):
    assert read("a.csv", "en,forbidden,de,forbidden,qqq,forbidden\nring,no,Ring,no,rinq,yes") == [
        "en: ring+; de: Ring+"
    ]


def test_phrase_strings(read):
    text = "term,description,translatable,case sensitive,de\nring,Round,true,false,Ring\nAcme,,false,true,"
    assert read("a.csv", text) == ["en: ring+; de: Ring+", "en: Acme+; stays"]


def test_memoq(read, entries):
    text = "Entry_ID;Entry_Domain;English_United_States_Def;English_United_States;Term_Info;Term_Example;"
    text += "German_Def" + ";German;Term_Info;Term_Example" * 2 + ";Chinese_PRC;Term_Info\n"
    text += '0;Pumps;A ring;wear ring;"CasePermissive;HalfPrefix";Forbidden.;;'
    text += 'Verschleißring;"CaseInsense;NonTerm";;Spalt|ring*;Custom;;口环;'
    assert read("a.csv", text) == [f"{RING}; zh: 口环+"]
    [entry] = entries("a.csv", text)
    assert (entry.id, entry.classes, entry.head.details.definition) == ("0", ["Pumps"], "A ring")


@pytest.mark.parametrize(("name", "value"), [("Status", "Forbidden"), ("Verwendung", "verboten"), ("NonTerm", "True")])
def test_multiterm(read, name, value):
    text = f"""<mtf><conceptGrp><concept>1</concept><transacGrp><transac type="origination">a</transac></transacGrp>
    <languageGrp><language type="Deutsch" lang="DE-DE"/>
    <termGrp><term>Verschleißring</term><descripGrp><descrip type="{name}">{value}</descrip></descripGrp></termGrp>
    <termGrp><term>Spaltring</term></termGrp></languageGrp>
    <languageGrp><language type="English"/><termGrp><term>wear ring</term></termGrp></languageGrp></conceptGrp></mtf>"""
    assert read("a.xml", text) == [RING]


def test_weblate(read, entries):
    text = tbx(
        concept({"en": ["gear box"], "de": ["Zahnradkasten"]}, attributes='weblate-flags="terminology, forbidden"'),
        concept({"en": ["gear box"], "de": ["Getriebe"]}),
        concept({"en": ["Blue Harbour"], "de": [""]}, attributes='weblate-flags="read-only"'),
        concept({"en": ["Green Valley"]}, '<descrip type="Translation needed">No</descrip>'),
        concept({"en": ["Red Hill"], "de": [("", notes(translationNote="no"))]}),
        concept({"en": ["plug"], "de": [("Pfropf", notes(administrativeStatus="obsolete"))]}),
    )
    kept = [f"en: {name}+; stays" for name in ("Blue Harbour", "Green Valley", "Red Hill")]
    expected = ["en: gear box; de: Zahnradkasten!", "en: gear box+; de: Getriebe+", *kept, "en: plug+; de: Pfropf!"]
    assert read("a.tbx", text) == expected
    assert read("a.tbx", text, wanted=["de", "en"])[0] == expected[0]
    assert [bool(entry.id) for entry in entries("a.tbx", text)[:2]] == [False, True]


def test_crowdin(read):
    text = "Term [en],Description [en],Status [en],Term [de],Status [de],Type [de],Concept Definition\n"
    text += "ring,Round,,Ring,,full form,\nring,,preferred,Reif,not recommended,,\nring,,,Kreis,DRAFT,,"
    assert read("a.csv", text) == ["en: ring+; de: Ring+", "en: ring+; de: Reif!", "en: ring+; de: Kreis"]
    assert read("a.tbx", tbx(concept({"en": ["Acme"]}, notes("descrip", translatable="no")))) == ["en: Acme+; stays"]


@pytest.mark.parametrize(("ring", "seal"), [("", ""), ("ring", "seal")])
def test_lokalise(read, ring, seal):
    text = "term;description;casesensitive;translatable;forbidden;tags;en;en_description;de_DE;de_DE_description\n"
    text += f"ring;Round;no;yes;no;a,b;{ring};;Ring;rund\nAcme;;yes;no;no;;;;;\nseal;;no;yes;yes;;{seal};;Robbe;"
    assert read("a.csv", text) == ["en: ring+; de: Ring+", "en: Acme+; stays", "en: seal; de: Robbe!"]


def test_a_usage_status_beside_a_process_status(read):
    text = rings(notes(processStatus="finalized", usageStatus="notRecommended"), notes(processStatus="finalized"))
    assert read("a.tbx", text) == [RING]


def test_a_row_for_each_term(read):
    text = "Concept ID,Language,Term,Usage status\n7,English,wear ring,Preferred\n"
    assert read("a.csv", f"{text}7,German,Verschleißring,Do not use\n7,German,Spaltring,Admitted") == [RING]


@pytest.mark.parametrize(
    ("fields", "mark"),
    [
        (notes(status="Gestrichen"), "Gestrichen"),
        (notes(forbidden="kyllä"), "kyllä"),
        (notes(blacklistedByClient="yes"), "blacklistedByClient"),
        (notes("descrip", Label="old; Do not use"), "Do not use"),
        ("<note>Deprecated since 2020</note>", "Deprecated since 2020"),
        (notes(status="Approved") + "<note>forbidden</note>", "forbidden"),
    ],
)
def test_a_mark_that_may_forbid_stops_the_import_until_it_is_explained(read, fields, mark):
    with pytest.raises(LexiloomError, match=f'line 2: .* --mark "{mark}=forbidden"'):
        read("a.tbx", rings(fields))
    assert read("a.tbx", rings(fields), marks={mark: "forbidden"}) == [RING]
    assert "Verschleißring+" in read("a.tbx", rings(fields), marks={mark.upper(): "accepted"})[0]


def test_every_unknown_mark_is_named_at_once(read):
    with pytest.raises(LexiloomError, match=r"'Eins' is not a status.* The same for 'Zwei' \(line 2\)"):
        read("a.tbx", rings(notes(status="Eins"), notes(status="Zwei")))
    with pytest.raises(LexiloomError, match="cannot mean 'bad'"):
        read("a.tbx", rings(""), marks={"Eins": "bad"})


def test_running_text_holds_no_marks(read):
    fields = notes("descrip", context="Forbidden.", definition="Obsolete rings are replaced")
    assert "Verschleißring+" in read("a.tbx", rings(fields + "<note>Replaces a deprecated term</note>"))[0]


def test_one_region_does_not_fill_the_gaps_of_another(read):
    text = tbx(concept({"en": ["a"], "pt-BR": ["b"], "pt-PT": ["c"]}), concept({"en": ["d"], "pt-PT": ["e"]}))
    assert read("a.tbx", text, wanted=["en", "pt-BR"])[1] == "en: d+; pt-PT: e+"


def test_multiterms_and_other_indented_text_is_one_line(entries):
    [entry] = entries("a.tbx", tbx(concept({"en": ["a"]}, "<descrip>Stores\n   data</descrip>")))
    assert entry.head.details.definition == "Stores data"
