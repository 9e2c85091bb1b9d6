import bareme

c = get_config()  # noqa: F821
bareme.plug_in(c)

c.CourseDirectory.course_id = "essai"
c.Bareme.timezone = "Europe/Paris"
c.Bareme.forbidden = ["sklearn", "scipy"]
c.Bareme.cell_seconds = 1.5
c.Bareme.function_seconds = 1.5
c.Bareme.sleep_seconds = 1
c.Bareme.memory_mb = 200
c.Bareme.file_mb = 8
c.Bareme.slip_keeps = 0
