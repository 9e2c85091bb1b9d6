"""Units of temperature."""


def to_celsius(text):
    """Return the temperature that a text such as "21.5C" or "70F" stands for, in degrees Celsius."""
    ### BEGIN SOLUTION
    ### END SOLUTION
