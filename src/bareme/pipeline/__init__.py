"""From a batch of submissions, or from one, to results: locally or on Dask."""
