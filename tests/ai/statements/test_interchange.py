"""QIF, MT940 and CAMT."""

from datetime import date

from storage.money import Money
from tests.ai.statements.reading import amounts, dates, facts, question, read, refusal

MT940 = """:20:A
:25:BANKAEAD/30007041
:28C:1/1
:60F:C260316SAR50,00
:61:2603170317D4,50NMSCNONREF
:86:مخبز
الأمل
:61:2603180318RC2,NTRFNONREF
:86:Reversed
:62F:C260318SAR43,50
-
"""
CAMT = """<?xml version="1.0"?><Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.08"><BkToCstmrStmt><Stmt>
<Acct><Id><IBAN>JO71CBJO0000000000001234567041</IBAN></Id></Acct>
<Bal><Tp><CdOrPrtry><Cd>OPBD</Cd></CdOrPrtry></Tp><Amt Ccy="JOD">1.000</Amt><CdtDbtInd>CRDT</CdtDbtInd></Bal>
<Bal><Tp><CdOrPrtry><Cd>CLBD</Cd></CdOrPrtry></Tp><Amt Ccy="JOD">3.250</Amt><CdtDbtInd>DBIT</CdtDbtInd></Bal>
<Ntry><Amt Ccy="JOD">4.250</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts><Cd>BOOK</Cd></Sts>
<BookgDt><DtTm>2026-03-17T23:00:00+03:00</DtTm></BookgDt><NtryDtls><TxDtls>
<AmtDtls><InstdAmt><Amt Ccy="USD">6</Amt></InstdAmt></AmtDtls>
<RltdPties><Dbtr><Pty><Nm>Me</Nm></Pty></Dbtr><Cdtr><Pty><Nm>Kiosk</Nm></Pty></Cdtr></RltdPties>
<RmtInf><Ustrd>Tea</Ustrd></RmtInf></TxDtls></NtryDtls></Ntry>
<Ntry><Amt Ccy="JOD">9</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts>PDNG</Sts><ValDt><Dt>2026-03-18</Dt></ValDt></Ntry>
</Stmt></BkToCstmrStmt></Document>"""


def test_mt940_is_proven_by_its_balances():
    statement = read(MT940.replace("\n", "\r\n"))
    assert facts(statement) == [
        (date(2026, 3, 17), Money(-450, "SAR"), "مخبز الأمل"),
        (date(2026, 3, 18), Money(-200, "SAR"), "Reversed"),
    ]
    assert (statement.is_proven, statement.last_digits, statement.closing) == (True, "7041", Money(4350, "SAR"))


def test_mt940_of_several_accounts_is_asked_about_and_one_cut_short_is_refused():
    assert [option.shown for option in question(MT940 + MT940.replace("7041", "8852")).options] == ["7041", "8852"]
    assert refusal(MT940.partition(":62F")[0]) == ("cut_short", None)


def test_camt_gives_what_was_booked():
    statement = read(CAMT)
    assert facts(statement) == [(date(2026, 3, 17), Money(-4250, "JOD"), "Kiosk Tea")]
    assert [row.reason for row in statement.skipped] == ["not_completed"]
    assert (statement.is_proven, statement.last_digits, statement.closing) == (True, "7041", Money(-3250, "JOD"))
    assert refusal(CAMT[:-40]) == ("unreadable", None)


def test_qif_settles_its_dates_and_decimals_as_a_whole():
    text = "!Type:CCard\nD4/ 3'26\nT-1.250,50\nPKiosk\nSFood\n$-1.000\n^\nD4/17'26\nT30\nMRefund\n^\n"
    assert (dates(text), amounts(text)) == ("2026-04-03 2026-04-17", "-1250.5 30")
    assert read(text).account_type == "card"


def test_qif_names_its_accounts():
    account = "!Account\nN{}\n^\n!Type:{}\nD2026-03-17\nT-4\n^\n"
    statement = read(account.format("Purse", "Cash") + account.format("Nile", "Bank") + "!Type:Cat\nNFood\n^")
    assert [row.account for row in statement.rows] == ["Purse", "Nile"]
    assert statement.kinds == {"Purse": "cash", "Nile": "bank"}
