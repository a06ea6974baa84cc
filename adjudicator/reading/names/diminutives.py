"""The familiar forms of Russian first names."""

import re

# The full name, then its familiar forms. Those made with a suffix (Настюха, Димка) are left to the rule below.
_FAMILIES = """
    александр саша саня шура шурик алекс, александра саша саня шура, алексей леша леха алеша алекс,
    анастасия настя ася стася, анатолий толя, андрей андрюша дрон, анна аня нюра нюша анюта, антон тоха тоша,
    аркадий аркаша, арсений сеня, артем тема, борис боря, вадим вадик вадя, валентин валя, валентина валя,
    валерий валера, валерия лера, варвара варя, василий вася, вероника ника, виктор витя, виктория вика,
    виталий виталя, владимир вова володя, владислав влад слава, вячеслав слава, галина галя, геннадий гена,
    георгий гоша жора, григорий гриша, даниил даня данила, дарья даша, денис деня дэн ден, дмитрий дима митя,
    евгений женя жека, евгения женя жека, екатерина катя катерина, елена лена, елизавета лиза, иван ваня,
    игорь гарик игорек, илья илюша, ирина ира, кирилл кирюша киря, константин костя, ксения ксюша ксюха,
    лариса лара, лев лева, леонид леня, лидия лида, любовь люба любаша, людмила люда люся мила, максим макс,
    маргарита рита марго, мария маша маня маруся, михаил миша миха, надежда надя, наталья наташа ната наталия,
    наталия наташа ната, никита никитос, николай коля, олег олежа, ольга оля, павел паша павлик, петр петя,
    полина поля, роман рома,
    светлана света, семен сеня сема, сергей сережа серега серж, софья соня софа софия, софия соня софа,
    станислав стас, степан степа, тамара тома, татьяна таня, тимофей тима, тимур тима, федор федя, эдуард эдик,
    юлия юля, юрий юра, яков яша, ярослав ярик слава
"""
_SUFFIX = re.compile(
    "(?:ь?ка|[ео]чка|[ео]нька|[юуиое](?:ха|шка)|[юуи](?:ша|ня|ся|ля|нчик)|[яа]н(?:ыч)?|он|чик|ик|[ео]к|ыч|ец)$"
)


def _stem(name: str) -> str:
    return re.sub("е?й$|[аяь]$", "", name)


_KIN: dict[str, set[str]] = {}
for _full, *_familiar in map(str.split, _FAMILIES.split(",")):
    for _name in (_full, *_familiar):
        _KIN.setdefault(_name, set()).update((_full, *_familiar))
_BY_STEM: dict[str, set[str]] = {}
for _name in _KIN:
    _BY_STEM.setdefault(_stem(_name), set()).add(_name)


def pet_stem(word: str) -> str | None:
    """Return a word without its pet suffix, if enough is left to tell a nickname by."""
    stem = _SUFFIX.sub("", word)
    return stem if 5 <= len(stem) < len(word) else None


def namesakes(word: str) -> set[str]:
    """Return the other forms of a first name: «паша» and «пашка» both give «павел»."""
    if word in _KIN:
        return _KIN[word]
    # A stem has two letters or more, so the suffix of «Женька» is «ька», and not «енька».
    stem = next((word[:at] for at in range(2, len(word)) if _SUFFIX.match(word, at)), None)
    if stem is None:
        return set()
    known = {name for familiar in _BY_STEM.get(stem, ()) for name in _KIN[familiar]}
    return known or ({stem, stem + "а", stem + "я"} if len(stem) > 2 else set())
