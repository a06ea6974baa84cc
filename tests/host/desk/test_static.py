import mimetypes


def test_the_script_is_served_as_one_whatever_the_system_calls_it(at_desk):
    mimetypes.add_type("text/plain", ".js")
    _, host = at_desk()
    with host.app.test_client().get("/static/desk.js") as answer:
        assert answer.mimetype == "text/javascript"
