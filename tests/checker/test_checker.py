from dataclasses import replace

import pytest

from lexiloom.checker.checker import Checker
from lexiloom.checker.rules import make_rules
from lexiloom.formats.batches import Batch
from lexiloom.formats.entries import Details, Entry, Found, Status, Term
from lexiloom.formats.segments import Segment

EXTRAS = {"ko": "kiwipiepy", "zh": "rjieba", "ja": "sudachipy"}


def entry(head, *, untranslatable=False, part_of_speech="", **translations):
    """Terms are accepted, or forbidden after "!", or candidates after "?". Several have "|" between them."""
    statuses = {"!": Status.FORBIDDEN, "?": Status.CANDIDATE}
    details = Details(part_of_speech=part_of_speech)
    terms = {
        language: [
            Term(text.lstrip("!?"), status=statuses.get(text[0], Status.ACCEPTED), details=details)
            for text in texts.split("|")
        ]
        for language, texts in {"en": head, **translations}.items()
    }
    return Entry(terms, untranslatable=untranslatable)


@pytest.fixture
def findings(knowledge):
    """Check one segment. Whatever its languages, the knowledge is that of the example's English and German."""

    def check(entries, banned=None, **texts):
        source, target = texts
        for language in {"zh", "ja"} & set(texts):
            pytest.importorskip(EXTRAS[language])
        checker = Checker(source, make_rules(entries, source), {target: banned or []})
        checker.add_target(target, knowledge)
        found = checker.check(Batch.of([Segment(texts)]), [target]).findings
        return [f"!{finding.forbidden}" if finding.forbidden else finding.term for finding in found]

    return check


def cases(table):
    """Each line has a language, a term, the texts that have it and, after "//", texts that only seem to."""
    for line in table.strip().splitlines():
        language, term, texts = line.strip().split(": ")
        for is_there, listed in zip((True, False), texts.split(" // "), strict=False):
            yield from ((language, term, text, is_there) for text in listed.split(", "))


FORMS = """
de: Datei: Dateien, DATEI, Bilddatei, Dateiname, PDF-Datei, Da_tei, %s-Datei, pg_hba-Datei // Daten, Kartei, --datei
de: Eingabedatei: Ein- und Ausgabedatei, Eingabe- oder Ausgabedateien, Eingabe-Datei // Eingabe- und Ausgabeordner
de: Dateigröße: Dateiname und -größe, Größe der Datei, Größen aller neuen Dateien, DATEIGRÖSSE // Größe des Ordners
de: Dateiname: Name der Bilddatei // Name der Dateivorlage
de: Name der Datei: Namen der Dateien, Dateinamen, Name einer Datei // Name des Ordners
de: Datensatz: Datensätze, Datensätzen, Datensatzes, Datensatznummer // Datensatt, Absatz
de: Wörterbuch: Wörterbücher, Benutzerwörterbüchern // Wörter
de: Farbe: Farben, Farbwert, Hintergrundfarbe // Farb, färben
de: Einstellung: Einstellungsdatei, Grundeinstellungen // Stellung, Einstellen
de: Druck: Drucks, Druckbereich, Luftdruck // Drucker, Ausdruck, Eindruck
de: Speicher: Speichern, Arbeitsspeicher // wir speichern, Speicherung
de: Port: Ports, Portnummer // Import, Export, Portal, Portierung
de: Wert: Werte, Werten, Standardwert // Bewertung, Schwert, Wort
de: Zeile: Zeilen, Zeilenumbruch // Zelle, Zeit
de: Ganzzahl: zweier ganzer Zahlen // ganzer Wert
de: absoluter Wert: Absolutwerte // Wert
de: Fußnote: Fuß-/Endnoten // Endnote
de: Zellbereich: Zellenbereiche, UNO-Struktur oder -Zellbereich, 50 %-Zellbereich // Zeilenbereich
de: mehrzeiliger Text: mehrzeiligen Texten // einzeiliger Text
de: boolescher Wert: booleschen Werten // logischer Wert
de: Verteilung: Lognormalverteilung, %1-Verteilung // Einteilung
de: Modul: Audiogeräte und -module // Audiogeräte und -modelle
de: Index: Indizes, Indexe // Indien
de: leere Zeile: leeren Zeilen, leerer neuer Zeile // leere Spalte, leere Spalte. Zeile
nl: bestandsnaam: bestandsnamen, naam van het bestand, bestands- en mapnaam // mapnaam
nl: map: mappen, hoofdmap, mapnaam // kaart, mop
fr: nom de fichier: noms des fichiers, nom du fichier, nom complet d'un fichier // nom de dossier, nombre de fichiers
fr: réseau local: réseaux locaux, réseau sans fil local // réseau social
fr: piste active: pistes et bus actifs // pistes et bus inactifs
fr: sous-total: Sous-totaux // total
fr: haute lumière: hautes-lumières // lumières
fr: port: ports, port1 // porte, portes, import, support
fr: état: Etat, l’état, états // était, étage
fr: mot-clé: mots-clés, mot clé // mot de passe
es: función: funciones // funcional, funciona
es: puerto: puertos // puerta
it: finestra di dialogo: finestre di dialogo // finestra
pt: botão: botões // bota
ru: файл: файла, файлами, файлов, PDF-файле // профайл, факел
ru: командная строка: командной строки, командную строку, командных строк // командная оболочка
ru: список: списка, списков // спуск
ru: пол: пола, полом // полка
sv: fil: filen, filerna, filnamn // film, filter
eu: fitxategi: fitxategiaren, fitxategia // fitxa
ar: ملف: الملف, والملفات // مجلد
tr: uyarı: UYARI, Uyarılar, uyarısını // uyarla, UYARİ
tr: DPI: dpi'si, DPI // dip
tr: koordinat: Koordinatlar // koordinasyon
pl: system: systemowej // systematyczny
pl: klucz prywatny: prywatnego klucza // publicznego klucza
fr: greffon: geditPréférencesGreffons // greffe
tr: ısı: Isı, ısıyı // isim
tr: dosya adı: dosya adını, dosyanın adı // dosya adresi
pl: ścieżka: ścieżce, ścieżkach // ściana
pl: plik konfiguracyjny: plików konfiguracyjnych // plik wykonywalny
fi: tiedosto: tiedostossa, lähdetiedoston // tiedote
el: αρχείο: ΑΡΧΕΙΟ, αρχείων // αρχή
ar: مستخدم: المُستخدِم // مستند
ar: إعداد: الاعدادات, الإعدادات // عدد
he: קובץ: הקובץ, בקובץ // קבוצה
id: berkas: berkasnya // berkat
vi: tập tin: các tập tin // tập hợp
ko: 파일: 파일을, 파일에서는, 파일들의, 소스파일, 파일명, PDF파일로 // 컴파일, 프로파일을, 파이프
ko: 파일 이름: 파일이름을, 파일의 이름이, 파일 및 폴더 이름 // 폴더 이름, 파일 유형 이름
ko: 데이터베이스: 데이터 베이스를 // 데이터를
ko: Shift 키: Shift 키를, shift키 // Ctrl 키를
ko: 데이터 파일: 데이터 파일을 // 데이터베이스 파일을
ko: 위: 위쪽으로 // 위치
ko: 표: 표를, 표에서 // 표시, 목표를, 좌표
zh: 文件名: 请输入文件名, 源文件名 // 请输入文档名
ja: サーバー: サーバに接続, ウェブサーバーの設定 // サービスに接続
ja: ファイル: ファイルを開く // プロファイルを開く
"""


@pytest.mark.parametrize(("language", "term", "text", "is_there"), list(cases(FORMS)))
def test_forms_of_a_translation_count_and_lookalikes_do_not(findings, language, term, text, is_there):
    found = findings([entry("widget", **{language: term})], en="The widget is new.", **{language: text})
    assert found == ([] if is_there else ["widget"])


SOURCES = """
en: file: Open the file., Two files were lost., Open the _File menu // You need to file a report., Open the profile.
en: file: The file is empty. // Use the --file option., Set file_name to %s., Open <file> or {file}., Type `file x`.
en: report: Read the report. // We use it to report bugs., Report bugs
en: feature: The feature is new. // It features changes., Use =FEATURE(1) here.
en: newline: Add a newline. // Draw a new line.
en: print: The print is too dark. // Print the document., You can print it later.
en: file name: Enter the filename., Enter the file names. // Choose the file. Name it.
en: file name: Enter the file name. // Run cat [filename] now., Set the FileName now.
en: date: Enter the date. // It is up to date., Open {due date} now.
en: time: Enter the time. // Both run at the same time.
en: forum: Ask the forum. // Ask for a key.
en: len: The len is short. // The lens is short.
en: database: Open the data base. // Open the data.
en: settings: Open the settings. // Open the setting.
en: IT: Ask the IT department. // Ask for it., It is broken., IT IS BROKEN
en: F: Press the F key. // Choose the FS type.
en: WHO: The WHO says so. // Who is there?
de: Bank: Die Banken sind zu., Die Bankschnittstelle fehlt. // Die Datenbank ist leer.
fr: nom de fichier: Le nom du fichier est vide. // Le nom de famille du fichier est vide.
ko: 인쇄: 인쇄가 느립니다 // 문서를 인쇄합니다
zh: 文件: 请打开文件 // 请打开文档
"""


@pytest.mark.parametrize(("language", "term", "text", "is_there"), list(cases(SOURCES)))
def test_a_source_has_a_term_only_where_it_is_used_as_one(findings, language, term, text, is_there):
    entries = [entry("widget", **{language: term, "es": "cosa"})]
    assert findings(entries, **{language: text, "es": "Nada."}) == ([term] if is_there else [])


def test_a_longer_term_overrides_the_shorter_ones_inside_it(findings):
    entries = [entry("disk", de="Datenträger"), entry("hard disk", de="Festplatte"), entry("disk image", fr="image")]
    assert findings(entries, en="The hard disk is full.", de="Die Festplatte ist voll.") == []
    assert findings(entries, en="The hard disk is full.", de="Der Datenträger ist voll.") == ["hard disk"]
    assert findings(entries, en="The hard disk or a disk.", de="Die Festplatte oder eine CD.") == ["disk"]
    assert findings(entries, en="The disk image is new.", de="Das Abbild ist neu.") == ["disk"]


def test_an_adjective_goes_with_the_term_after_it(findings):
    entries = [entry("new line", de="neue Zeile"), entry("line style", de="Linienstil")]
    assert findings(entries, en="Add a new line style.", de="Neuen Linienstil hinzufügen.") == []


def test_any_accepted_translation_will_do_for_any_synonym(findings):
    entries = [entry("central processing unit|CPU", de="Prozessor|Zentraleinheit")]
    assert findings(entries, en="The CPU is hot.", de="Die Zentraleinheit ist heiß.") == []
    assert findings(entries, en="The CPU is hot.", de="Der Rechner ist heiß.") == ["CPU"]
    assert findings(entries, de="Der Prozessor ist heiß.", en="The CPU is hot.") == []


def test_a_translation_of_two_entries_may_go_back_to_either(findings):
    entries = [entry("folder", de="Ordner"), entry("directory", de="Ordner")]
    assert findings(entries, de="Der Ordner ist leer.", en="The directory is empty.") == []
    assert findings(entries, de="Der Ordner ist leer.", en="The file is empty.") == ["Ordner"]


@pytest.mark.parametrize("name", ["Writer", "Node.js", "C++", "OpenStreetMap", "TCP/IP"])
def test_an_untranslatable_term_must_stay(findings, name):
    entries = [entry(name, untranslatable=True, de=name)]
    assert findings(entries, en=f"Start {name} now.", de=f"Starten Sie den {name}-Dienst.") == []
    assert findings(entries, en=f"Start {name} now.", de="Starten Sie den Schreiber.") == [name]


def test_an_ordinary_word_is_not_the_name_that_it_spells(findings):
    assert (
        findings([entry("Writer", untranslatable=True, de="Writer")], en="Ask the writer.", de="Frag den Autor.") == []
    )


def test_a_verb_term_is_checked_as_a_verb(findings):
    entries = [entry("select", de="auswählen"), entry("print", de="drucken")]
    assert findings(entries, en="You can select a file.", de="Wählen Sie eine neue Datei aus.") == []
    assert findings(entries, en="It was printed.", de="Es wurde gedruckt.") == []
    assert findings(entries, en="It was printed.", de="Es wurde ausgegeben.") == ["print"]
    assert findings(entries, en="The print is dark.", de="Der Abzug ist dunkel.") == []


def test_identifiers_that_are_copied_are_not_checked(findings):
    entries = [entry("table", de="Tabelle")]
    assert findings(entries, en='The option "table" is set.', de="Die Option »table« ist gesetzt.") == []
    assert findings(entries, en="Use CREATE TABLE here.", de="Verwenden Sie CREATE TABLE.") == []
    assert findings(entries, en="Use <code>the table</code>.", de="Nimm <code>the table</code>.") == []
    assert findings(entries, en="Use the Global Offset Table.", de="Nimm die Global Offset Table.") == []
    assert findings([entry("window", de="Fenster")], en="Only on Windows", de="Nur unter Windows") == []
    assert findings([entry("window", de="Fenster")], en="Windows (default)", de="Windows (Vorgabe)") == []
    assert findings(entries, en="table: its name", de="table: ihr Name") == []
    assert findings(entries, en='Open the "Table" menu.', de="Öffnen Sie das Menü „Liste“.") == ["table"]
    assert findings(entries, en="The table is empty.", de="Die table ist leer.") == ["table"]
    assert findings(entries, en="The table is empty.", de="The table is empty.") == ["table"]


def test_a_forbidden_translation_is_one_finding_even_beside_the_accepted_one(findings):
    entries = [entry("directory", de="Verzeichnis|!Ordner")]
    assert findings(entries, en="The directory is empty.", de="Der Unterordner ist leer.") == ["!Ordner"]
    assert findings(entries, en="A directory in a directory", de="Ein Ordner im Verzeichnis") == ["!Ordner"]
    assert findings(entries, en="The binder is empty.", de="Der Ordner ist leer.") == []


@pytest.mark.parametrize("folder", ["folder", "?folder"])
def test_a_forbidden_word_may_translate_something_else(findings, folder):
    entries = [entry("directory", de="Verzeichnis|!Ordner"), entry(folder, de=folder.replace("folder", "Ordner"))]
    assert findings(entries, en="The folder is a directory.", de="Der Ordner ist ein Verzeichnis.") == []
    assert findings(entries, en="The folder is a directory.", de="Der Ordner ist ein Ding.") == ["directory"]


def test_a_forbidden_word_may_be_part_of_an_accepted_one(findings):
    entries = [entry("hard disk", de="Festplatte|!Platte", fr="disque dur|!disque")]
    assert findings(entries, en="The hard disk", de="Die Festplatten") == []
    assert findings(entries, en="The hard disk", fr="Le disque dur") == []
    assert findings(entries, en="The hard disk", fr="Le disque") == ["!disque"]
    assert findings(entries, ["Platte"], en="The drive", de="Die Festplatte") == []
    assert findings(entries, ["Platte"], en="The drive", de="Die Platten") == ["!Platte"]


def test_spellings_and_wordings_are_judged_apart(findings):
    entries = [entry("email", de="E-Mail|!Email"), entry("file name", de="Dateiname|!Name der Datei")]
    assert findings(entries, en="Two emails", de="Zwei E-Mails") == []
    assert findings(entries, en="Two emails", de="Zwei Emails") == ["!Email"]
    assert findings(entries, en="The file name", de="Der Dateiname") == []
    assert findings(entries, en="The file name", de="Der Name der Datei") == ["!Name der Datei"]


def test_spellings_that_were_decided_apart_stay_apart(findings):
    entries = [entry("mW", de="Milliwatt"), entry("MW", de="Megawatt")]
    assert findings(entries, en="The unit is mW.", de="Die Einheit ist Milliwatt.") == []
    assert findings(entries, en="The unit is MW.", de="Die Einheit ist Milliwatt.") == ["MW"]
    assert findings(entries, en="Enter the mw.", de="Geben Sie die Watt ein.") == []
    assert findings(entries[:1], en="Enter the mw.", de="Geben Sie die Watt ein.") == ["mW"]
    entries = [entry("mass", de="Masse"), entry("dimensions", de="Maße")]
    assert findings(entries, en="Enter the mass.", de="Geben Sie die Gesamtmasse ein.") == []
    assert findings(entries, en="Enter the mass.", de="Geben Sie die Maße ein.") == ["mass"]


def test_a_term_may_be_translated_as_in_any_of_its_senses(findings):
    senses = [entry("line", de="Zeile|!Linie"), entry("line", de="Linie")]
    assert findings(senses, en="Select the line.", de="Wählen Sie die Linie.") == []
    assert findings(senses, en="Select the line.", de="Wählen Sie den Strich.") == ["line"]
    senses.append(replace(entry("line"), no_term=("de",)))
    assert findings(senses, en="Select the line.", de="Wählen Sie den Strich.") == []


def test_a_term_is_found_in_the_spelling_that_it_was_corrected_from(findings):
    entries = [replace(entry("colour", de="Farbe"), former=["color"])]
    assert findings(entries, en="Select the color.", de="Wählen Sie den Ton.") == ["color"]


def test_a_chinese_term_is_not_found_in_another_that_means_something_else(findings):
    entries = [entry("file", zh="文件"), entry("folder", zh="文件夹"), entry("file name", zh="文件名")]
    assert findings(entries, en="Open the file.", zh="打开文件夹。") == ["file"]
    assert findings(entries, en="The name of the file", zh="文件名") == []


OFFICE = [
    entry("file", de="Datei"),
    entry("folder", de="Ordner"),
    entry("table", de="Tabelle"),
    entry("archive", de="Archiv"),
    entry("area", de="Bereich"),
    entry("alternative", de="Ausweg"),
    entry("manual page", de="Handbuchseite"),
]


@pytest.mark.parametrize(
    ("de", "expected"),
    [
        ("Öffnen Sie die Datei und schließen Sie die Datei.", []),
        ("Öffnen Sie die Datei und schließen Sie sie.", []),
        ("Öffnen Sie die Datei im Bereich und schließen Sie sie.", []),
        ("Öffnen Sie die Datei und schließen Sie die Tabelle.", ["file"]),
    ],
)
def test_a_repeated_term_may_be_left_out_but_not_replaced(findings, de, expected):
    assert findings(OFFICE, en="Open the file and close the file.", de=de) == expected


def test_a_word_that_the_source_calls_for_is_no_intruder(findings):
    de = "Öffnen Sie die Datei und schließen Sie den Ordner."
    assert findings(OFFICE, en="Open the file and close the file directory.", de=de) == []
    assert findings(OFFICE, en="Open the file and close the file window.", de=de) == ["file"]


def test_the_finding_is_on_the_occurrence_that_was_replaced(knowledge):
    checker = Checker("en", make_rules(OFFICE, "en"), {})
    checker.add_target("de", knowledge)
    translations = "Öffne die Tabelle und schließe die Datei.", "Öffne die Datei und schließe die Tabelle."
    segments = [Segment({"en": "Open the file and close the file.", "de": de}) for de in translations]
    assert [finding.source_span for finding in checker.check(Batch.of(segments), ["de"]).findings] == [
        (9, 13),
        (28, 32),
    ]


@pytest.mark.parametrize(
    ("term", "en", "de"),
    [
        ("manual page", "Insert a manual page break.", "Fügen Sie einen Umbruch ein."),
        ("alternative", "It has an alternative name.", "Es hat einen anderen Namen."),
        ("archive", "Then choose Archive again.", "Wählen Sie dann erneut Archivieren."),
    ],
)
def test_a_doubtful_term_is_missing_only_if_another_stands_in_its_place(findings, term, en, de):
    assert findings(OFFICE, en=en, de=de) == []
    assert findings(OFFICE, en=en, de="Wählen Sie die Tabelle.") == [term]
    assert findings(OFFICE, en=f"Show the {term}.", de="Zeigen Sie es.") == [term]


def test_a_noun_that_opens_a_command_is_its_verb(findings):
    entries = [entry("label", de="Etikett")]
    assert findings(entries, en="Label of the page", de="Beschriften Sie die Seite") == []
    assert findings(entries, en="Label of the page", de="Schild der Seite") == ["label"]


def test_a_form_that_the_corpus_has_grouped_with_a_term_counts(knowledge):
    batch = Batch.of([Segment({"en": "The list of paths", "pl": "Lista ścieżek"})])
    checker = Checker("en", make_rules([entry("path", pl="ścieżka")], "en"), {})
    checker.add_target("pl", knowledge, {"ścieżek": "ścieżka"})
    assert checker.check(batch, ["pl"]).findings == []


def extracted(en, de, part_of_speech):
    head = Term(en, 9, status=Status.ACCEPTED, found=Found(part_of_speech))
    return Entry({"en": [head], "de": [Term(de, 9, status=Status.ACCEPTED)]})


def test_a_term_is_checked_as_the_part_of_speech_that_extraction_found(findings):
    verb, noun = extracted("print", "drucken", "verb"), extracted("print", "Abzug", "")
    assert findings([verb], en="You can print it.", de="Sie können es ausgeben.") == ["print"]
    assert findings([noun], en="You can print it.", de="Sie können es ausgeben.") == []
    assert findings([noun, verb], en="You can print it.", de="Sie können es ausgeben.") == ["print"]
    assert findings([noun, verb], en="It was printed.", de="Es wurde gedruckt.") == []
    adjective = extracted("clear", "deutlich", "adjective")
    assert findings([adjective], en="It is very clear.", de="Es ist sehr klar.") == ["clear"]
    assert findings([adjective], en="You can clear it.", de="Sie können es leeren.") == []


@pytest.mark.parametrize(
    ("language", "verb", "text"),
    [
        ("pl", "wybrać", "Nie wybrano"),
        ("tr", "seçmek", "Seçebilirsiniz"),
        ("ko", "선택하다", "선택합니다"),
        ("ko", "만들다", "만듭니다"),
        ("ko", "바꾸다", "바꿀"),
        ("ko", "바꾸다", "바꿨습니다"),
        ("ko", "누르다", "눌러"),
        ("ko", "열다", "엽니다"),
        ("de", "neu starten", "neu gestartet"),
        ("ja", "選択する", "選択します"),
    ],
)
def test_a_verb_is_found_by_its_root(findings, language, verb, text):
    entries = [entry("select", part_of_speech="verb", **{language: verb})]
    assert findings(entries, en="You can select it.", **{language: text}) == []
    assert findings(entries, en="You can select it.", **{language: "Nic"}) == ["select"]


def test_the_branches_of_a_plural_are_text(findings):
    en, de = "{n, plural, one {Delete the file} other {Delete them}}", "{n, plural, one {Die Akte löschen} other {Weg}}"
    assert findings([entry("file", de="Datei|!Akte")], en=en, de=de) == ["!Akte"]


def test_a_korean_adjective_is_conjugated(findings):
    entries = [entry("valid", part_of_speech="adjective", ko="올바르다")]
    assert findings(entries, en="The code is not valid.", ko="코드가 올바르지 않습니다") == []
    assert findings(entries, en="The code is not valid.", ko="코드가 틀립니다") == ["valid"]


def test_an_adjective_is_not_the_verb_that_is_spelt_alike(findings):
    entries = [entry("empty", part_of_speech="verb", de="ausleeren")]
    assert findings(entries, en="An empty string is not valid.", de="Ein Text ohne Zeichen ist ungültig.") == []
    assert findings(entries, en="You must empty the tank.", de="Sie müssen den Tank räumen.") == ["empty"]


def test_an_adjective_may_lose_a_vowel_before_its_ending(findings):
    entries = [entry("incompatible", part_of_speech="adjective", de="inkompatibel")]
    assert findings(entries, en="It has an incompatible type.", de="Es hat einen inkompatiblen Typ.") == []
    assert findings(entries, en="It has an incompatible type.", de="Es hat einen falschen Typ.") == ["incompatible"]


def test_a_verb_is_no_term_even_beside_an_intruder(findings):
    assert findings(OFFICE, en="You can file it there.", de="Sie können es in die Tabelle legen.") == []


def test_a_word_belongs_with_the_neighbour_that_the_corpus_has_it_with(findings):
    entries = [entry("backup list", de="Sicherungsliste")]
    assert findings(entries, en="Show the backup list.", de="Zeigen Sie es.") == ["backup list"]
    assert findings(entries, en="Show the backup list box.", de="Zeigen Sie es.") == []


def test_a_word_is_no_term_where_the_translator_took_it_for_a_verb(findings):
    assert findings(OFFICE, en="Show the archive.", de="Zeigen Sie die Ablage.") == ["archive"]
    assert findings(OFFICE, en="Show the archive.", de="Zeigen und archivieren.") == []


def test_a_word_of_a_copied_command_is_not_checked(findings):
    en = "To see them, run the nft table list command."
    assert findings(OFFICE, en=en, de="Der Befehl nft table list zeigt sie an.") == []
    assert findings(OFFICE, en="Open the folder now.", de="Abb. 1: Open the folder now.") == ["folder"]
