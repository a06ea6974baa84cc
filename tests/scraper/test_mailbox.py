from scraper.mailbox import Folder, Listing
from scraper.model import Envelope


def test_a_folder_is_read_only_as_far_as_it_is_new():
    ids, asked = list(range(7, 0, -1)), []

    def read_page(number, before):
        asked.append(number)
        rows = tuple(Envelope(str(each), (), "") for each in ids[before : before + 3])
        return Folder(rows, "next" if before + 3 < len(ids) else None)

    listing = Listing(read_page)
    for arrivals, pages in ([], [1, 2, 3]), ([], [1]), ([10, 11, 9, 8], [1, 2, 3]):
        ids[:0] = arrivals
        asked.clear()
        assert [int(envelope.id) for envelope in listing.read().envelopes] == sorted(ids, reverse=True)
        assert asked == pages
