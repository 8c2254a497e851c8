// Moves a voltage to its target in steps that the sensors can bear.
class Ramp
{
  public Ramp(float target = 0, float step = 10)
  {
    _target = target;
    _step = step > 0 ? step : 10.0;
  }

  public float next(float voltage)
  {
    if (voltage + _step < _target)
      return voltage + _step;

    if (voltage - _step > _target)
      return voltage - _step;

    return _target;
  }

  public bool isDone(float voltage)
  {
    return fabs(voltage - _target) < 0.5;
  }

  private float _target;
  private float _step;
};
