"""A small course in English, with one exercise of each kind."""

import bareme

c = get_config()  # noqa: F821
bareme.plug_in(c)

c.CourseDirectory.course_id = "weather"
c.Bareme.language = "en"
c.Bareme.total = 20
